package dev.refract.format.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.job.LocalReader;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessLogTest {
  private static final String START = "::1 - - [10/Oct/2000:13:55:36 -0700] ";

  @TempDir Path directory;

  @Test
  void readsCombinedWithItsOwnTypes() throws IOException {
    String line =
        "2001:db8::7 id Zoë Ng [10/Oct/2000:13:55:36 -0700] \"GET /é?q=1 HTTP/1.0\" 200 - \"-\" \"curl/8 (x)\"\r\n";
    assertThat(Runs.records(Logs.input(directory, "combined-log", "\uFEFF\n" + line)))
        .containsExactly(
            """
            {"host":"2001:db8::7","ident":"id","user":"Zoë Ng","time":"2000-10-10T20:55:36Z","method":"GET",\
            "path":"/é?q=1","protocol":"HTTP/1.0","status":200,"bytes":null,"referer":null,"agent":"curl/8 (x)"}""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
      '-' -> ||
      '' -> |""|
      GET / -> GET|/|
      GET /a b HTTP/1.1 -> GET|/a b|HTTP/1.1
      GET /a HTTP/1.1 HTTP/2 -> GET|/a HTTP/1.1|HTTP/2
      PRI * HTTP/2.0 -> PRI|*|HTTP/2.0
      quit -> |quit|
      GET - HTTP/1.1 -> GET|-|HTTP/1.1
      \\x16\\x03\\x01 -> |\\x16\\x03\\x01|
      GET /a\\\\x16 -> GET|/a\\\\x16|
      GET /a\\x16 -> GET|/a\\x16|
      GET /a\\x5Cb\\\\t -> GET|/a\\b\\t|
      GET /\\"a\\x22\\\\ HTTP/1.1 -> GET|"/""a""\\"|HTTP/1.1
      GET /\\\\x22\\x5C\\\\ -> GET|/\\\\x22\\\\|
      """)
  void keepsAllOfAnOddRequest(String request, String columns) throws IOException {
    assertThat(Logs.rows(Logs.input(directory, "common-log", START + '"' + request + "\" 400 0\n")))
        .isEqualTo("::1|||2000-10-10T20:55:36Z|" + columns + "|400|0\n");
  }

  @Property(seed = "7", tries = 2000)
  void bothServersGiveOneTextThatTellsWhatWasSent(@ForAll long seed) {
    List<String> parts = List.of("\\", "\\", "\"", "x16", "x5C", "x", "n", "\u0016", "\u00ff");
    String sent =
        new Random(seed)
            .ints(5, 0, parts.size())
            .mapToObj(parts::get)
            .collect(Collectors.joining());
    String text = undo(escape(sent, "\\\\", "\\\""));
    assertThat(undo(escape(sent, "\\x5C", "\\x22"))).isEqualTo(text);
    // The manual's rule: before xHH, each two backslashes are one, and an odd one is an escape.
    String recovered =
        Pattern.compile("(\\\\+)x(\\p{XDigit}{2})")
            .matcher(text)
            .replaceAll(
                found -> {
                  int count = found.group(1).length();
                  String hex = found.group(2);
                  String last =
                      count % 2 == 0 ? "x" + hex : Character.toString(Integer.parseInt(hex, 16));
                  return Matcher.quoteReplacement("\\".repeat(count / 2) + last);
                });
    assertThat(recovered).isEqualTo(sent);
  }

  private static String escape(String sent, String backslash, String quote) {
    return sent.replace("\\", backslash)
        .replace("\"", quote)
        .replace("\u0016", "\\x16")
        .replace("\u00ff", "\\xff");
  }

  private static String undo(String logged) {
    ByteBuilder out = new ByteBuilder();
    Escapes.undo(logged.getBytes(UTF_8), 0, logged.length(), out);
    return out.toString();
  }

  @Test
  void apachesLineBreakIsNotABackslashAndAnN() {
    assertThat(undo("a\\n\\\\n\\t")).isEqualTo("a\n\\n\t");
  }

  @Test
  void readsNginxsForwardedAddresses() throws IOException {
    String line = START + "\"GET /\" 200 5 \"-\" \"a\" ";
    assertThat(
            Logs.rows(Logs.input(directory, "nginx-log", line + "\"-\"\n" + line + "\"::2, ::3\""))
                .lines())
        .containsExactly(
            "::1|||2000-10-10T20:55:36Z|GET|/||200|5||a|",
            "::1|||2000-10-10T20:55:36Z|GET|/||200|5||a|::2, ::3");
    assertThat(new NginxLogFormat().recognizes((line + "\"0.012\"").getBytes(UTF_8))).isFalse();
  }

  @Test
  void bindsASchemaByNameAndPath() throws IOException {
    RecordSchema schema =
        Runs.schema(
            "STATUS String",
            "day Date 'path':'$time','constraints':{'format':'yyyy.MM.dd HH'}",
            "time String",
            "other Long");
    FileInput input =
        Logs.input(directory, "common-log", START + "\"GET /\" 200 5").withSchema(schema);
    assertThat(Logs.rows(input)).isEqualTo("200|2000.10.10 20|10/Oct/2000:13:55:36 -0700|\n");
    assertThatThrownBy(() -> Logs.rows(input.withOptions(Logs.options("on-extra-field", "reject"))))
        .hasMessageContaining("field host");
    assertThatThrownBy(() -> Logs.rows(input.withSchema(Runs.schema("ip String"))))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("host, ident, user");
  }

  @Test
  void refusesLinesOfAnotherLayout() {
    String common = START + "\"GET /\" 200 5";
    assertThatThrownBy(
            () ->
                Logs.rows(
                    Logs.input(directory, "common-log", common + "\n" + common + " \"-\" \"a\"")))
        .hasMessageContainingAll("line 2", "left over", "--from combined-log");
    assertThatThrownBy(() -> Logs.rows(Logs.input(directory, "combined-log", common)))
        .hasMessageContaining("--from common-log");
    for (String more : List.of("site:80 ", "1.1.1.1, 2.2.2.2, ")) {
      assertThatThrownBy(() -> Logs.rows(Logs.input(directory, "common-log", more + common)))
          .hasMessageContaining("expected host ident");
    }
  }

  @Test
  void refusesEachCopyOfADayThatNeverWas() throws IOException {
    String good = START + "\"GET /\" 200 5\n";
    String bad = good.replace("10/Oct", "30/Feb");
    assertThat(
            Runs.records(
                Logs.input(directory, "common-log", good + bad + bad + good)
                    .withErrorPolicy(ErrorPolicy.IGNORE)))
        .hasSize(2);
  }

  @Test
  void knowsAPresetByItsFirstLine() throws IOException {
    String common = START + "\"GET /\" 200 5";
    Map<String, String> lines =
        Map.of(
            "common-log",
            common,
            "combined-log",
            common + " \"-\" \"a\"",
            "nginx-log",
            common + " \"-\" \"a (b, c)\" \"192.0.2.1, 2001:db8::1\"",
            "syslog",
            "<1>1 - - - - - -");
    for (Map.Entry<String, String> line : lines.entrySet()) {
      Path file = Files.writeString(directory.resolve("x.log"), line.getValue() + "\n");
      assertThat(LocalReader.of(FileInput.from(file.toString()).spec()).files().get(0).formatName())
          .isEqualTo(line.getKey());
    }
  }
}
