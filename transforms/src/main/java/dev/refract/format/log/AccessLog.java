package dev.refract.format.log;

import dev.refract.format.FormatOptions;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.Words;

/** The access logs that Apache and nginx write. */
final class AccessLog extends Preset {
  /** Made once: its regular expressions, run beside the parser's, would mislead the JIT. */
  private static final DatePattern TIME = DatePattern.compile("dd/MMM/yyyy:HH:mm:ss Z");

  private static final String PROTOCOL = "HTTP/[\\d.]+";

  /** May hold spaces, but a dash among its words means that the line has a column too many. */
  private static final String USER = "[^ ]+(?: (?!\\[\\d|- )(?<! - )[^ ]*)*+";

  /** Takes all of a request that has no method or no protocol. */
  private static final String PATH =
      "[^\"\\\\ ]*(?:\\\\.[^\"\\\\ ]*| (?!" + PROTOCOL + "\")[^\"\\\\ ]*)*+";

  static final String COMMON =
      "(?<host>[^ ]+) (?<ident>[^ ]+) (?<user>"
          + USER
          + ") \\[(?<time>\\d[^]]*)] \""
          + "(?:(?<method>[A-Za-z][A-Za-z_-]*) )?+(?<path>"
          + PATH
          + ")(?: (?<protocol>"
          + PROTOCOL
          + "))?\""
          + " (?<status>-|\\d+) (?<bytes>-|\\d+)[ \\t]*";

  static final String COMBINED =
      COMMON + "\"(?<referer>" + QUOTED + ")\" \"(?<agent>" + QUOTED + ")\"[ \\t]*";

  static final String NGINX = COMBINED + "\"(?<forwarded_for>" + QUOTED + ")\"[ \\t]*";

  private final String lastColumns;

  /** The {@code lastColumns} are those after the bytes, as an error message shows them. */
  AccessLog(String regex, String lastColumns, FormatOptions options) {
    super(regex, null, options);
    this.lastColumns = lastColumns;
  }

  @Override
  Kind kindOf(String column) {
    return switch (column) {
      case "time" -> Kind.INSTANT;
      case "status" -> Kind.INTEGER;
      case "bytes" -> Kind.LONG;
      default -> Kind.STRING;
    };
  }

  @Override
  Decoder decoder(String column, RecordSettable output, int field) {
    Value target = output.field(field);
    if (column.equals("time") && target.kind().isTemporal()) {
      return timeDecoder(TIME, target);
    }
    TextReader reader = new TextReader();
    boolean isPath = column.equals("path");
    ByteBuilder plain = new ByteBuilder();
    return (text, from, to) -> {
      // A dash stands for a missing request, but not for a missing path in one.
      if (isDash(text, from, to) && (!isPath || (text[from - 1] == '"' && text[to] == '"'))) {
        target.setNull();
      } else if (Words.indexOf(text, from, to, '\\') == to) {
        reader.read(text, from, to, target);
      } else {
        Escapes.undo(text, from, to, plain.clear());
        reader.read(plain.array(), 0, plain.length(), target);
      }
    };
  }

  @Override
  String expected() {
    return "host ident user [time] \"request\" status bytes" + lastColumns;
  }

  @Override
  String advice() {
    return "read lines that end at the bytes --from common-log, at the agent --from combined-log, at the forwarded addresses --from nginx-log, and other layouts --from regex";
  }
}
