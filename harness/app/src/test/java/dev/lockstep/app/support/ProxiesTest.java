package dev.lockstep.app.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URISyntaxException;
import java.util.Map;
import org.apache.hc.core5.http.HttpHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the choice of a proxy: nothing here connects. */
class ProxiesTest {
    private static final HttpHost SECURE = new HttpHost("https", "a.test", -1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                | a.test          | false
            *                 | a.test          | true
            b.test, A.test    | a.test          | true
            a.test            | www.a.test      | true
            .a.test           | a.test          | true
            a.test            | data.test       | false
            www.a.test        | a.test          | false
            a.test:5000       | www.a.test:5000 | true
            a.test:5000       | a.test:5001     | false
            a.test:80         | a.test          | true
            mlflow_server     | mlflow_server   | true
            127.0.0.1         | 127.0.0.1:5000  | true
            0.0.1             | 127.0.0.1       | false
            127.0.0.0/23      | 127.0.1.255     | true
            127.0.0.0/23      | 127.0.2.0       | false
            127.0.0.0/99,/,/8 | 127.0.0.0       | false
            ::1               | [::1]:5000      | true
            ::/0              | 127.0.0.1       | false
            ::/120            | [::1]           | true
            """)
    void noProxyExemptsDomainsAndBlocks(String list, String server, boolean direct) throws URISyntaxException {
        Proxies proxies = new Proxies(Map.of("HTTP_PROXY", "proxy.test:3128", "NO_PROXY", list));
        assertThat(proxies.to(HttpHost.create(server)).isEmpty()).isEqualTo(direct);
    }

    @Test
    void eachSchemeHasItsOwnVariableAndLowerCaseWins() {
        Proxies proxies = new Proxies(Map.of("HTTPS_PROXY", "upper.test:1", "https_proxy", "http://lower_case/"));
        assertThat(proxies.to(SECURE).orElseThrow().host()).hasToString("http://lower_case:80");
        assertThat(proxies.to(new HttpHost("http", "a.test", -1))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"socks5://me:secret@proxy.test", "me:secret@", "me:secret%@proxy.test", "me:secret"})
    void anUnreadableProxyIsRefusedWithoutItsPassword(String address) {
        assertThatThrownBy(() -> new Proxies(Map.of("HTTPS_PROXY", address)).to(SECURE))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("HTTPS_PROXY")
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }
}
