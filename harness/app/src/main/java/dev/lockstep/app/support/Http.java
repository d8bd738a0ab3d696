package dev.lockstep.app.support;

import java.io.IOException;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.Map;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicScheme;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.HttpClientResponseHandler;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * Every request that Lockstep makes, through the environment's proxy. It never repeats one by itself. The JDK's client
 * would refuse a host name with an underscore, and a proxy's password for an https address.
 */
public final class Http implements AutoCloseable {
    private static final Timeout CONNECT_LIMIT = Timeout.ofSeconds(20);

    public enum Redirects {
        FOLLOWED,
        RETURNED
    }

    private final Proxies proxies;
    private final CloseableHttpClient client;
    private String route = "";

    public Http(Map<String, String> environment, Duration silenceLimit, Redirects redirects) {
        proxies = new Proxies(environment);
        client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setTlsSocketStrategy(DefaultClientTlsStrategy.createSystemDefault())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(CONNECT_LIMIT)
                                .setSocketTimeout(Timeout.of(silenceLimit))
                                .build())
                        .build())
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setRedirectsEnabled(redirects == Redirects.FOLLOWED)
                        .setProtocolUpgradeEnabled(false)
                        .build())
                .setRoutePlanner(new Routes())
                .setUserAgent("lockstep/" + Version.CURRENT)
                .disableAutomaticRetries()
                .disableContentCompression()
                .build();
    }

    public <T> T send(HttpUriRequestBase request, HttpClientResponseHandler<T> reader) throws IOException {
        return client.execute(request, response -> {
            try {
                if (response.getCode() == 407) {
                    throw new BadInput("The proxy refused access (HTTP 407). Set HTTPS_PROXY or HTTP_PROXY to"
                            + " http://USER:PASSWORD@HOST:PORT, or name the server in NO_PROXY.");
                }
                return reader.handleResponse(response);
            } catch (IOException e) {
                // Closing the response would first read the rest, which may have no end.
                request.cancel();
                throw e;
            }
        });
    }

    /** For a message about the last request: " through the proxy HOST:PORT", or nothing. */
    public String route() {
        return route;
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }

    /** Asked again after each redirect. Java's own proxy properties apply where the environment names no proxy. */
    private final class Routes extends SystemDefaultRoutePlanner {
        Routes() {
            super(ProxySelector.getDefault());
        }

        @Override
        protected @Nullable HttpHost determineProxy(HttpHost server, HttpContext context) throws HttpException {
            HttpHost proxy = proxies.anyFor(server.getSchemeName())
                    ? proxies.to(server).map(named -> signedIn(named, context)).orElse(null)
                    : super.determineProxy(server, context);
            route = proxy == null ? "" : " through the proxy " + proxy.toHostString();
            return proxy;
        }

        private static HttpHost signedIn(Proxies.Proxy proxy, HttpContext context) {
            if (proxy.credentials() != null) {
                BasicScheme basic = new BasicScheme();
                basic.initPreemptive(proxy.credentials());
                HttpClientContext.cast(context).resetAuthExchange(proxy.host(), basic);
            }
            return proxy.host();
        }
    }
}
