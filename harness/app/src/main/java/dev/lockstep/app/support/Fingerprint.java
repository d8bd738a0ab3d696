package dev.lockstep.app.support;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Hashes what is written through it: SHA-256 over the CRC-32 and CRC-32C of each 64 KiB. The CRCs run in hardware even
 * under the C1 compiler, where SHA-256 of the bytes themselves would cost a second for each 200 MB. It tells data
 * apart; it is no signature. Baselines record the result, so the definition must not change.
 */
public final class Fingerprint extends FilterOutputStream {
    private static final int BLOCK_BYTES = 1 << 16;

    private final ByteArrayOutputStream checksums = new ByteArrayOutputStream();
    private final CRC32 crc = new CRC32();
    private final CRC32C castagnoli = new CRC32C();
    private int filled;

    public Fingerprint(OutputStream out) {
        super(out);
    }

    public static String of(Path file) throws IOException {
        try (Fingerprint out = new Fingerprint(OutputStream.nullOutputStream())) {
            Files.copy(file, out);
            return out.finish();
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, BLOCK_BYTES - filled);
            crc.update(bytes, offset + done, count);
            castagnoli.update(bytes, offset + done, count);
            done += count;
            filled += count;
            if (filled == BLOCK_BYTES) {
                endBlock();
            }
        }
    }

    private void endBlock() {
        checksums.writeBytes(ByteBuffer.allocate(Long.BYTES)
                .putInt((int) crc.getValue())
                .putInt((int) castagnoli.getValue())
                .array());
        crc.reset();
        castagnoli.reset();
        filled = 0;
    }

    /** Call it once, after the last write. */
    public String finish() {
        endBlock();
        return Sha256.hex(checksums.toByteArray());
    }
}
