package dev.lockstep.app.report;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.lockstep.app.document.Html;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the pages that {@link Reports} writes, drawn afresh from the store, to whoever on this machine has its address. It only reads. */
public final class ReportServer implements AutoCloseable {
    /** Any other name is a web site's, pointed at loopback to read the pages. The port may be a tunnel's. */
    private static final Pattern OWN_HOST =
            Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    private static final int TOKEN_BYTES = 16;

    private record Reply(int status, String body) {}

    private final Path folder;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    /**
     * The secret first part of every path. Relative links and reloads keep it, so there is no cookie, which a browser
     * would also send to other users' servers on other ports.
     */
    private final String root = "/" + newToken() + "/";

    private @Nullable Store store;
    /** Tells the versions of one store from those of the store that it replaced. */
    private long storesOpened;

    private @Nullable String lastProblem;

    /** Port 0 takes any free one. The store need not exist yet. */
    public ReportServer(Path storeFolder, int port) {
        folder = storeFolder;
        Optional<Store> opened = store();
        try {
            InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
            server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
        } catch (IOException e) {
            opened.ifPresent(Store::close);
            throw new BadInput(
                    "Cannot listen on port " + port + " (" + e.getMessage()
                            + "). Name another with --port; 0 takes any free one.",
                    e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + root);
    }

    private static String newToken() {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        return HexFormat.of().formatHex(token);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply;
            try {
                reply = answer(exchange);
            } catch (BadInput e) {
                reply = new Reply(503, String.valueOf(e.getMessage()));
                tellOnce(reply.body());
            } catch (RuntimeException e) {
                tellOnce("Cannot draw " + exchange.getRequestURI() + ": " + e);
                reply = new Reply(500, "Cannot draw this page: " + e.getMessage());
            }
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", (reply.status() == 200 ? "text/html" : "text/plain") + "; charset=utf-8");
            headers.set("Cache-Control", "no-store");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("X-Frame-Options", "DENY");
            headers.set("Referrer-Policy", "no-referrer");
            headers.set("Allow", "GET, HEAD");
            byte[] body = exchange.getRequestMethod().equals("HEAD")
                    ? new byte[0]
                    : reply.body().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Reply answer(HttpExchange exchange) {
        Headers request = exchange.getRequestHeaders();
        List<String> hosts = request.getOrDefault("Host", List.of());
        if (hosts.size() != 1 || !OWN_HOST.matcher(hosts.get(0)).matches()) {
            return new Reply(403, "Lockstep answers only to localhost.");
        }
        String path = exchange.getRequestURI().getPath();
        if (!hasToken(path)) {
            return new Reply(
                    403,
                    "Open the whole address that 'lockstep serve' printed, with its final slash. It is new at each start.");
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return new Reply(405, "The reports are read-only.");
        }
        Optional<Store> opened;
        String version;
        synchronized (this) {
            opened = store();
            version = '"'
                    + opened.map(one -> storesOpened + "-" + one.changeToken()).orElse("none")
                    + '"';
        }
        exchange.getResponseHeaders().set("ETag", version);
        if (version.equals(request.getFirst("If-None-Match"))) {
            return new Reply(304, "");
        }
        return page(opened, path.substring(root.length()))
                .map(page -> new Reply(200, Html.render(page, true)))
                .orElseGet(() -> new Reply(404, "There is no such report. The list is at " + address()));
    }

    /** Compares in constant time, so that the token cannot be guessed piece by piece. */
    private boolean hasToken(String path) {
        byte[] expected = root.getBytes(StandardCharsets.UTF_8);
        return MessageDigest.isEqual(expected, Arrays.copyOf(path.getBytes(StandardCharsets.UTF_8), expected.length));
    }

    private static Optional<Page> page(Optional<Store> opened, String name) {
        List<Experiment> experiments = opened.map(Store::experiments).orElse(List.of());
        if (name.isEmpty() || name.equals(Reports.INDEX)) {
            return Optional.of(IndexPage.of(experiments, experiment -> true));
        }
        return experiments.stream()
                .filter(experiment -> Reports.fileName(experiment).equals(name))
                .findFirst()
                .map(experiment -> Pages.of(opened.orElseThrow(), experiment));
    }

    /** The store that is in the folder now. Throws {@link BadInput} if that one is damaged. */
    private synchronized Optional<Store> store() {
        if (store != null) {
            try {
                store.verify();
            } catch (BadInput _) {
                Terminal.message(
                        "The store " + store.folder() + " has been deleted or changed. Looking for it afresh.");
                store.close();
                store = null;
            }
        }
        if (store == null && Store.exists(folder)) {
            Store found = Store.open(folder).onLongWait(Terminal::message);
            try {
                found.verify();
            } catch (RuntimeException e) {
                found.close();
                throw e;
            }
            store = found;
            storesOpened++;
        }
        return Optional.ofNullable(store);
    }

    /** An open page asks every second. */
    private synchronized void tellOnce(String problem) {
        if (!problem.equals(lastProblem)) {
            Terminal.message(problem);
        }
        lastProblem = problem;
    }

    @Override
    public synchronized void close() {
        server.stop(0);
        threads.shutdown();
        if (store != null) {
            store.close();
        }
    }
}
