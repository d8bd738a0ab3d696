package dev.lockstep.training.worker;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;

/**
 * Messages between a parent and its worker. Both ends are the same build, so Java serialization of records serves, and
 * it adds nothing to a plug-in's class path. It is never used for anything stored.
 */
final class Wire {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final ObjectInputFilter OWN_TYPES =
            ObjectInputFilter.Config.createFilter("dev.lockstep.**;java.lang.*;java.util.*;java.time.*;!*");

    private Wire() {}

    static ObjectOutputStream writer(OutputStream out) throws IOException {
        return new ObjectOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    static ObjectInputStream reader(InputStream in) throws IOException {
        ObjectInputStream objects = new ObjectInputStream(new BufferedInputStream(in, BUFFER_BYTES));
        objects.setObjectInputFilter(OWN_TYPES);
        return objects;
    }

    static void send(ObjectOutputStream out, Serializable message) throws IOException {
        out.writeObject(message);
        out.reset();
        out.flush();
    }
}
