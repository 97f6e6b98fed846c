package dev.refract.benchmarks.data;

import static dev.refract.benchmarks.job.Type.STRING;
import static dev.refract.benchmarks.job.Type.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages of some servers, and their lines in RFC 5424's format. */
final class Syslog {
  private static final Vocabulary TEXTS = new Vocabulary(Vocabulary.PLAIN, 10, 45, " ");

  static final List<Field> FIELDS =
      List.of(
          new Field("time", TIMESTAMP, (r, row) -> Instant.ofEpochMilli(Events.START + row * 7)),
          new Field("host", STRING, (r, row) -> "web" + r.nextInt(40) + ".example.com"),
          new Field("app", STRING, (r, row) -> Vocabulary.pick(Vocabulary.PLAIN, r)),
          new Field("pid", STRING, (r, row) -> Integer.toString(r.nextInt(1, 32_768))),
          new Field("msgid", STRING, (r, row) -> "ID" + r.nextInt(100)),
          new Field("message", STRING, (r, row) -> TEXTS.next(r)));

  private Syslog() {}

  static byte[] lines(List<@Nullable Object[]> messages) {
    StringBuilder lines = new StringBuilder();
    for (@Nullable Object[] message : messages) {
      lines.append("<134>1");
      for (int i = 0; i < message.length; i++) {
        lines.append(i == message.length - 1 ? " - " : " ").append(message[i]);
      }
      lines.append('\n');
    }
    return lines.toString().getBytes(UTF_8);
  }
}
