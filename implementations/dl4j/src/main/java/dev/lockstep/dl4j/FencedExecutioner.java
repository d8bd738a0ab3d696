package dev.lockstep.dl4j;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.BroadcastOp;
import org.nd4j.linalg.api.ops.CustomOp;
import org.nd4j.linalg.api.ops.IndexAccumulation;
import org.nd4j.linalg.api.ops.Op;
import org.nd4j.linalg.api.ops.OpContext;
import org.nd4j.linalg.api.ops.ReduceOp;
import org.nd4j.linalg.api.ops.ScalarOp;
import org.nd4j.linalg.cpu.nativecpu.ops.NativeOpExecutioner;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Keeps an operation's arrays alive while native code reads them. ND4J hands over bare pointers and drops the operation,
 * so a garbage collection at that moment frees them, and the process crashes.
 */
final class FencedExecutioner extends NativeOpExecutioner {
    /** ND4J has no setter for its executioner. */
    static synchronized void install() {
        if (Nd4j.getExecutioner() instanceof FencedExecutioner) {
            return;
        }
        try {
            Field executioner = Nd4j.class.getDeclaredField("OP_EXECUTIONER_INSTANCE");
            executioner.setAccessible(true);
            executioner.set(null, new FencedExecutioner());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot replace ND4J's executioner", e);
        }
    }

    @Override
    public INDArray exec(Op op, OpContext context) {
        return keeping(op, super.exec(op, context));
    }

    @Override
    public INDArray exec(BroadcastOp op, OpContext context) {
        return keeping(op, super.exec(op, context));
    }

    @Override
    public INDArray exec(ScalarOp op, OpContext context) {
        return keeping(op, super.exec(op, context));
    }

    @Override
    public INDArray exec(ReduceOp op, OpContext context) {
        return keeping(op, super.exec(op, context));
    }

    @Override
    public INDArray exec(IndexAccumulation op, OpContext context) {
        return keeping(op, super.exec(op, context));
    }

    @Override
    public INDArray[] exec(CustomOp op, OpContext context) {
        return keeping(op, super.exec(op, context));
    }

    @SuppressWarnings("ReachabilityFenceUsage") // After an exception no native code is running.
    private static <T> T keeping(Object op, T result) {
        Reference.reachabilityFence(op);
        return result;
    }
}
