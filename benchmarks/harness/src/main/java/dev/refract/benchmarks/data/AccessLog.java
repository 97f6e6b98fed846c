package dev.refract.benchmarks.data;

import static dev.refract.benchmarks.job.Type.INTEGER;
import static dev.refract.benchmarks.job.Type.LONG;
import static dev.refract.benchmarks.job.Type.STRING;
import static dev.refract.benchmarks.job.Type.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A web server's requests, and their lines in the Combined log format. */
final class AccessLog {
  private static final List<String> METHODS = Vocabulary.split("GET GET GET GET GET POST HEAD");
  private static final List<Integer> STATUSES = List.of(200, 200, 200, 200, 200, 302, 404, 500);
  private static final List<String> AGENTS =
      List.of(
          "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)",
          "curl/8.5.0");

  static final List<Field> FIELDS =
      List.of(
          new Field("host", STRING, (r, row) -> "10.0." + r.nextInt(256) + "." + r.nextInt(256)),
          new Field("ident", STRING, (r, row) -> null),
          new Field("user", STRING, (r, row) -> Vocabulary.pick(Vocabulary.PLAIN, r)).nullOnceIn(2),
          new Field("time", TIMESTAMP, (r, row) -> second(row)),
          new Field("method", STRING, (r, row) -> Vocabulary.pick(METHODS, r)),
          new Field("path", STRING, (r, row) -> Events.path(r)),
          new Field("protocol", STRING, (r, row) -> "HTTP/1.1"),
          new Field("status", INTEGER, (r, row) -> Vocabulary.pick(STATUSES, r)),
          new Field("bytes", LONG, (r, row) -> r.nextLong(200_000)).nullOnceIn(20),
          Events.URL.at("referer").nullOnceIn(4),
          new Field("agent", STRING, (r, row) -> Vocabulary.pick(AGENTS, r)));

  /** The text before each field. */
  private static final List<String> BEFORE =
      List.of("", " ", " ", " [", "] \"", " ", " ", "\" ", " ", " \"", "\" \"");

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

  private AccessLog() {}

  static byte[] lines(List<@Nullable Object[]> requests) {
    StringBuilder lines = new StringBuilder();
    for (@Nullable Object[] request : requests) {
      for (int i = 0; i < request.length; i++) {
        Object value = request[i] instanceof Instant time ? TIME.format(time) : request[i];
        lines.append(BEFORE.get(i)).append(value == null ? "-" : value);
      }
      lines.append("\"\n");
    }
    return lines.toString().getBytes(UTF_8);
  }

  private static Instant second(long row) {
    return Instant.ofEpochSecond(Events.START / 1000 + row / 5);
  }
}
