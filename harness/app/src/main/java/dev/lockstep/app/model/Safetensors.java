package dev.lockstep.app.model;

import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.support.OwnFile;
import dev.lockstep.app.support.ReadErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes a model's tensors as safetensors, under the names that {@code torch.nn.Sequential} gives them. */
public final class Safetensors {
    /** The header follows its length, whose eight bytes may decode to fewer characters. */
    public static final OwnFile KIND = OwnFile.startingWith(
            "weights that Lockstep saved", "(?s).{1,8}\\{\"__metadata__\":\\{\"format\":\"pt\",\"lockstep_format\":");

    private static final int MOST_HEADER_BYTES = 1 << 20;
    private static final int CHUNK_VALUES = 1 << 16;
    private static final String METADATA = "__metadata__";

    private Safetensors() {}

    /** Replaces the file atomically. */
    public static void write(Path file, Model model, float[] parameters) {
        ObjectNode header = Json.MAPPER.createObjectNode();
        header.putObject(METADATA).put("format", "pt").put("lockstep_format", "1");
        for (Tensor tensor : model.parameters()) {
            ObjectNode entry = header.putObject(tensor.name()).put("dtype", "F32");
            tensor.shape().forEach(entry.putArray("shape")::add);
            entry.putArray("data_offsets").add(4L * tensor.offset()).add(4L * tensor.end());
        }
        String json = Json.MAPPER.writeValueAsString(header);
        // Padded so that the values are aligned for readers that map the file.
        byte[] padded = (json + " ".repeat(-json.length() & 7)).getBytes(StandardCharsets.UTF_8);
        AtomicFile.write(file, temporary -> {
            try (OutputStream out = Files.newOutputStream(temporary)) {
                out.write(littleEndian(new byte[Long.BYTES])
                        .putLong(padded.length)
                        .array());
                out.write(padded);
                byte[] chunk = new byte[Math.min(parameters.length, CHUNK_VALUES) * Float.BYTES];
                for (int done = 0; done < parameters.length; done += CHUNK_VALUES) {
                    int count = Math.min(CHUNK_VALUES, parameters.length - done);
                    littleEndian(chunk).asFloatBuffer().put(parameters, done, count);
                    out.write(chunk, 0, count * Float.BYTES);
                }
            }
        });
    }

    /** The parameters in {@link Model}'s layout. {@link LayerOrder} says which tensor goes where. */
    public static float[] read(Path file, Model model) {
        try (FileChannel in = FileChannel.open(file)) {
            JsonNode header = header(file, in);
            long bodyStart = in.position();
            Map<String, List<Integer>> shapes = shapes(header);
            List<Tensor> tensors = model.parameters();
            if (shapes.size() != tensors.size()) {
                throw new BadInput(
                        file + " holds " + Names.count(shapes.size(), "tensor") + " (" + Names.list(shapes.keySet())
                                + "), but the network " + model.widths() + " has " + tensors.size()
                                + ": a weight and a bias for each layer. Make hidden match the file.");
            }
            List<String> names = LayerOrder.of(file, shapes, model);
            long[] starts = new long[tensors.size()];
            for (int i = 0; i < starts.length; i++) {
                starts[i] = start(file, names.get(i), header.path(names.get(i)), tensors.get(i), in.size() - bodyStart);
            }
            checkApart(file, starts, tensors);
            float[] parameters = new float[model.parameterCount()];
            for (int i = 0; i < starts.length; i++) {
                readValues(in.position(bodyStart + starts[i]), tensors.get(i), parameters);
                checkFinite(file, names.get(i), tensors.get(i), parameters);
            }
            return parameters;
        } catch (IOException e) {
            throw ReadErrors.file(file, e);
        }
    }

    private static JsonNode header(Path file, FileChannel in) throws IOException {
        byte[] start = Channels.newInputStream(in).readNBytes(32);
        long length = start.length > Long.BYTES ? littleEndian(start).getLong() : 0;
        if (length < 2 || length > MOST_HEADER_BYTES) {
            throw new BadInput(file + " is not a safetensors file: found " + ReadErrors.describe(start)
                    + ". Save the weights with safetensors.torch.save_file.");
        }
        try {
            return Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(Channels.newInputStream(in.position(Long.BYTES)).readNBytes((int) length));
        } catch (JacksonException e) {
            throw new BadInput(file + " has a damaged or cut-off safetensors header. Save it again.", e);
        }
    }

    private static Map<String, List<Integer>> shapes(JsonNode header) {
        Map<String, List<Integer>> shapes = new TreeMap<>();
        header.forEachEntry((name, entry) -> shapes.put(
                name,
                entry.path("shape").valueStream().map(size -> size.asInt(-1)).toList()));
        shapes.remove(METADATA);
        return shapes;
    }

    private static long start(Path file, String name, JsonNode entry, Tensor tensor, long bodyBytes) {
        String subject = file + ": the tensor " + Names.quote(name);
        if (!entry.path("dtype").asString("").equals("F32")) {
            throw new BadInput(subject + " has the type "
                    + Names.quote(entry.path("dtype").asString(""))
                    + ". Save it as F32, with model.float() in PyTorch.");
        }
        if (!entry.path("shape").equals(Json.MAPPER.valueToTree(tensor.shape()))) {
            throw new BadInput(subject + " has the shape " + entry.path("shape") + ", where the network needs "
                    + tensor.shape() + ". Weights are [out, in]; make hidden and the data match the file.");
        }
        long from = entry.path("data_offsets").path(0).asLong(-1);
        long to = entry.path("data_offsets").path(1).asLong(-1);
        if (from < 0 || to < from || to > bodyBytes || to - from != (long) tensor.size() * Float.BYTES) {
            throw new BadInput(subject + " does not lie within the file, which is cut off or damaged. Save it again.");
        }
        return from;
    }

    private static void checkApart(Path file, long[] starts, List<Tensor> tensors) {
        for (int one = 0; one < starts.length; one++) {
            long end = starts[one] + (long) tensors.get(one).size() * Float.BYTES;
            for (int other = 0; other < starts.length; other++) {
                if (other != one && starts[one] <= starts[other] && starts[other] < end) {
                    throw new BadInput(file + " is damaged: its tensors overlap. Save it again.");
                }
            }
        }
    }

    private static void readValues(FileChannel in, Tensor tensor, float[] parameters) throws IOException {
        int size = tensor.size();
        for (int done = 0; done < size; done += CHUNK_VALUES) {
            int count = Math.min(CHUNK_VALUES, size - done);
            littleEndian(Channels.newInputStream(in).readNBytes(count * Float.BYTES))
                    .asFloatBuffer()
                    .get(parameters, tensor.offset() + done, count);
        }
    }

    private static void checkFinite(Path file, String name, Tensor tensor, float[] parameters) {
        for (int i = tensor.offset(), end = tensor.end(); i < end; i++) {
            if (!Float.isFinite(parameters[i])) {
                throw new BadInput(file + ": the tensor " + Names.quote(name) + " holds " + parameters[i]
                        + ". Start from the weights of a run that did not diverge.");
            }
        }
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
