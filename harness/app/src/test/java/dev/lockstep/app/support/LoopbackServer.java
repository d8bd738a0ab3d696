package dev.lockstep.app.support;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server for one test. It also stands in for a proxy, whose requests differ only in naming the whole address. */
public final class LoopbackServer implements AutoCloseable {
    private final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    public LoopbackServer(HttpHandler handler) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", exchange -> {
            requests.add(exchange);
            handler.handle(exchange);
        });
        server.start();
    }

    public static void answer(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
        }
    }

    public String authority() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    public String url() {
        return "http://" + authority();
    }

    public List<String> targets() {
        return requests.stream()
                .map(request -> request.getRequestURI().toString())
                .toList();
    }

    /** That header of each request so far, or null where it had none. */
    public List<String> headers(String name) {
        return requests.stream()
                .map(request -> request.getRequestHeaders().getFirst(name))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
