package dev.lockstep.training.worker;

import dev.lockstep.reference.CheckResult;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Warm workers on this machine. It never holds more of them than its capacity, or than it has had callers at once. */
public final class WorkerPool implements TrialExecutor {
    private record Member(String implementation, Worker worker) {}

    private final int capacity;
    private final Function<String, Worker> starter;
    private final List<Member> idle = new ArrayList<>();
    private int size;

    /** The starter starts a worker for the implementation of that name. */
    public WorkerPool(int capacity, Function<String, Worker> starter) {
        this.capacity = capacity;
        this.starter = starter;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public Outcome train(String implementation, TrainJob job, Progress progress) {
        return lend(implementation, worker -> worker.train(job, progress));
    }

    @Override
    public CheckResult check(String implementation, CheckJob job) {
        return lend(implementation, worker -> worker.check(job));
    }

    /** Does any work on a worker of that implementation, which no other caller has meanwhile. */
    public <T> T lend(String implementation, Function<Worker, T> work) {
        Member member = take(implementation);
        try {
            return work.apply(member.worker());
        } finally {
            giveBack(member);
        }
    }

    private synchronized Member take(String implementation) {
        for (int i = idle.size() - 1; i >= 0; i--) {
            if (idle.get(i).implementation().equals(implementation)) {
                return idle.remove(i);
            }
        }
        if (size >= capacity && !idle.isEmpty()) {
            idle.remove(0).worker().close();
            size--;
        }
        Member member = new Member(implementation, starter.apply(implementation));
        size++;
        return member;
    }

    private synchronized void giveBack(Member member) {
        idle.add(member);
    }

    @Override
    public synchronized void close() {
        idle.forEach(member -> member.worker().close());
        size -= idle.size();
        idle.clear();
    }
}
