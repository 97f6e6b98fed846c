package dev.refract.format.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.FormatOptions;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.NumberText;
import java.util.stream.IntStream;

/** Both syslog layouts, which one file may mix. An indented line continues the record before it. */
final class Syslog extends Preset {
  private static final int HIGHEST_PRIORITY = 191;
  private static final int SEVERITIES = 8;

  private static final String PRIORITY = "<(?<facility>(?<severity>\\d{1,3}))>";
  private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?";
  private static final String ISO_TIME =
      "\\d{4}-\\d\\d-\\d\\dT" + CLOCK + "(?:Z|[-+]\\d\\d:?\\d\\d)";
  private static final String YEARLESS_TIME =
      "(?i:" + String.join("|", Years.MONTHS) + ") [ \\d]?\\d " + CLOCK;
  private static final String ELEMENT = "\\[(?>[^]\"\\n]+)(?:\"" + QUOTED + "\"[^]\"\\n]*)*+]";

  private static final String RFC_5424 =
      PRIORITY
          + "1 (?<time>-|"
          + ISO_TIME
          + ") (?<host>\\S+) (?<app>\\S+) (?<pid>\\S+) (?<msgid>\\S+)"
          + " (?<data>-|(?:"
          + ELEMENT
          + ")++)(?:(?: \\uFEFF?|(?=\\n))(?<message>.*))?";

  // Files mostly lack the priority, local senders the host, and some messages the tag.
  private static final String RFC_3164 =
      "(?:"
          + PRIORITY
          + ")?(?<time>"
          + YEARLESS_TIME
          + "|"
          + ISO_TIME
          + ") (?:(?<host>(?>\\S+))(?<!:)(?: |(?=\\n)|\\z))?+"
          + "(?:(?<app>[^\\s:\\[]+)(?:\\[(?<pid>[^\\s\\]]+)]:?|:)(?: |(?=\\n)|\\z))?+(?<message>.*)";

  /** An ISO time with words after it could be any program's log. */
  static final String UNMISTAKABLE =
      "(?:<\\d{1,3}>(?:1 |" + ISO_TIME + ")|(?:<\\d{1,3}>)?" + YEARLESS_TIME + " \\S+ \\S+: ).*";

  private final Years years;

  Syslog(FormatOptions options) {
    super(RFC_5424 + "|" + RFC_3164, "[^ \\t]", options);
    years = new Years(options);
  }

  @Override
  Kind kindOf(String column) {
    return switch (column) {
      case "facility", "severity" -> Kind.INTEGER;
      case "time" -> Kind.INSTANT;
      default -> Kind.STRING;
    };
  }

  @Override
  void startSplit() {
    years.restart();
  }

  @Override
  Decoder decoder(String column, RecordSettable output, int field) {
    Value target = output.field(field);
    Decoder plain = super.decoder(column, output, field);
    if (column.equals("message")) {
      return plain; // Here a dash is what was logged.
    }
    Decoder decoder =
        switch (column) {
          case "facility", "severity" -> priorityDecoder(column.equals("facility"), plain);
          case "time" ->
              target.kind().isTemporal() ? years.addYear(timeDecoder(null, target)) : plain;
          default -> plain;
        };
    return (text, from, to) -> {
      if (isDash(text, from, to)) {
        target.setNull();
      } else {
        decoder.read(text, from, to);
      }
    };
  }

  private static Decoder priorityDecoder(boolean facility, Decoder next) {
    NumberText number = new NumberText();
    byte[][] digits =
        IntStream.rangeClosed(0, HIGHEST_PRIORITY)
            .mapToObj(
                priority ->
                    String.valueOf(facility ? priority / SEVERITIES : priority % SEVERITIES)
                        .getBytes(UTF_8))
            .toArray(byte[][]::new);
    return (text, from, to) -> {
      if (!number.scan(text, from, to) || number.toLong() > HIGHEST_PRIORITY) {
        throw BadDataException.badValue(
            "found the priority "
                + BadDataException.excerpt(text, from, to - from)
                + ", expected 0 to "
                + HIGHEST_PRIORITY,
            "fix the line, or read it --from regex");
      }
      byte[] part = digits[(int) number.toLong()];
      next.read(part, 0, part.length);
    };
  }

  @Override
  String expected() {
    return "syslog, as in \"Oct 11 22:14:15 host app[7]: text\" or \"<34>1 2003-10-11T22:14:15Z host app 7 - - text\"";
  }

  @Override
  String advice() {
    return "join continuation lines that are not indented with --record-start, or read other layouts --from regex";
  }
}
