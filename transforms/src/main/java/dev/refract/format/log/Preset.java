package dev.refract.format.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.FormatOptions;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DatePattern;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextReader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A built-in grammar, whose fields have types and in which {@code -} is null.
 *
 * <p>Its pattern must take linear time and constant stack on any text. So a group repeats only
 * possessively, and a run of characters is atomic or cannot hold the character that follows it.
 */
abstract class Preset extends Grammar {
  /** What stands between quotes, where a backslash escapes. */
  static final String QUOTED = "[^\"\\\\]*(?:\\\\.[^\"\\\\]*)*+";

  Preset(String regex, @Nullable String defaultRecordStart, FormatOptions options) {
    super(regex, defaultRecordStart, options);
  }

  /** The type of a field when no schema is declared. */
  abstract Kind kindOf(String column);

  /** Whether a file's first line, which may be cut short, matches. */
  static boolean matchesFirstLine(String regex, byte[] head) {
    String first =
        new String(head, UTF_8).replace("\uFEFF", "").strip().lines().findFirst().orElse("");
    // A plain pattern loads quicker, and has no use for the names, of which some come twice.
    return Pattern.compile(regex.replaceAll("\\?<\\w+>", "?:"), Pattern.DOTALL)
        .matcher(first)
        .matches();
  }

  @Override
  final Optional<RecordSchema> schema() {
    List<Field> fields =
        columns().stream()
            .map(Column::name)
            .map(name -> Field.of(name, Type.of(kindOf(name))))
            .toList();
    return Optional.of(RecordSchema.of(RecordSchema.Origin.EMBEDDED, fields));
  }

  /** Whether a group stands for no value. */
  static boolean isDash(byte[] text, int from, int to) {
    return to - from == 1 && text[from] == '-';
  }

  /** Reads a time in the log's own date pattern, whatever pattern the field is written in. */
  static Decoder timeDecoder(@Nullable DatePattern logged, Value target) {
    TextReader reader = new TextReader();
    Type type = target.type();
    Value time =
        new Value(type.withSpelling(new Spelling(logged, type.spelling().zone(), null, null)));
    ByteBuilder last = new ByteBuilder();
    return (text, from, to) -> {
      // In a busy log, a line often has the same time as the one before it.
      if (!Arrays.equals(text, from, to, last.array(), 0, last.length())) {
        last.clear();
        reader.read(text, from, to, time);
        last.append(text, from, to - from);
      }
      target.setTime(time.seconds(), time.nanos());
    };
  }
}
