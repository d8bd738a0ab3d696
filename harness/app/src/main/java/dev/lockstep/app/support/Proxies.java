package dev.lockstep.app.support;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.core5.http.HttpHost;
import org.jspecify.annotations.Nullable;

/** The proxies that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name, read as curl and Python's requests read them. */
final class Proxies {
    private static final Pattern ADDRESS =
            Pattern.compile("(?i)(?:(?<scheme>\\w+)://)?(?:(?<user>[^:]*)(?::(?<password>.*))?@)?(?<host>[^@/]+)/?");

    record Proxy(HttpHost host, @Nullable UsernamePasswordCredentials credentials) {}

    private final Map<String, String> environment;

    Proxies(Map<String, String> environment) {
        this.environment = environment;
    }

    boolean anyFor(String scheme) {
        return !value(scheme + "_proxy").isEmpty();
    }

    Optional<Proxy> to(HttpHost server) {
        boolean exempt = Arrays.stream(value("no_proxy").split("[,\\s]+")).anyMatch(entry -> covers(entry, server));
        return exempt || !anyFor(server.getSchemeName())
                ? Optional.empty()
                : Optional.of(named(server.getSchemeName() + "_proxy"));
    }

    /** The lower-case variable wins. */
    private String value(String variable) {
        String value = environment.getOrDefault(variable, "").strip();
        return value.isEmpty()
                ? environment
                        .getOrDefault(variable.toUpperCase(Locale.ROOT), "")
                        .strip()
                : value;
    }

    /** No message or cause repeats the value, which may hold a password. */
    private Proxy named(String variable) {
        BadInput unreadable = new BadInput(variable.toUpperCase(Locale.ROOT) + " or " + variable
                + " is not the address of an HTTP proxy. Write it as http://HOST:PORT or"
                + " http://USER:PASSWORD@HOST:PORT, with %25 for a percent sign.");
        Matcher parts = ADDRESS.matcher(value(variable));
        if (!parts.matches()) {
            throw unreadable;
        }
        String scheme = parts.group("scheme") == null ? "http" : parts.group("scheme");
        if (!scheme.matches("(?i)https?")) {
            throw unreadable;
        }
        try {
            HttpHost host = HttpHost.create(scheme + "://" + parts.group("host"));
            return new Proxy(
                    new HttpHost(scheme, host.getHostName(), DefaultSchemePortResolver.INSTANCE.resolve(host)),
                    parts.group("user") == null
                            ? null
                            : new UsernamePasswordCredentials(
                                    decoded(parts.group("user")),
                                    decoded(parts.group("password")).toCharArray()));
        } catch (URISyntaxException | IllegalArgumentException _) {
            throw unreadable;
        }
    }

    private static String decoded(@Nullable String text) {
        return text == null ? "" : URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** An entry is *, an address, a block of addresses or a domain with all under it; a port may follow. */
    private static boolean covers(String entry, HttpHost server) {
        String port = ":" + DefaultSchemePortResolver.INSTANCE.resolve(server);
        String host = bare(server.getHostName());
        String listed = bare(entry.endsWith(port) ? entry.substring(0, entry.length() - port.length()) : entry);
        if (entry.equals("*") || host.equals(listed)) {
            return true;
        }
        byte[] address = literal(host);
        return address.length == 0 ? host.endsWith("." + listed) : inBlock(address, listed);
    }

    private static String bare(String host) {
        return host.toLowerCase(Locale.ROOT).replaceAll("^\\.+|\\.$|[\\[\\]]", "");
    }

    private static boolean inBlock(byte[] address, String block) {
        String[] parts = block.split("/(?=\\d{1,3}$)", 2);
        byte[] first = literal(parts[0]);
        int freeBits = parts.length == 1 ? 0 : Byte.SIZE * first.length - Integer.parseInt(parts[1]);
        return first.length == address.length
                && new BigInteger(1, first).xor(new BigInteger(1, address)).bitLength() <= freeBits;
    }

    /** Returns no bytes for a host name, which is never looked up. */
    private static byte[] literal(String host) {
        try {
            return InetAddress.ofLiteral(host).getAddress();
        } catch (IllegalArgumentException _) {
            return new byte[0];
        }
    }
}
