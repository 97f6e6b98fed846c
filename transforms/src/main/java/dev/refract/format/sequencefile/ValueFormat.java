package dev.refract.format.sequencefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.DataFormat;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.format.Input;
import dev.refract.format.Option;
import dev.refract.format.TextOptions;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Supports {@code --value-format}, which reads each value as one record of a text format. */
final class ValueFormat {
  static final Option<String> OPTION =
      Option.text(
          "value-format",
          "NAME",
          "Read each value of a SequenceFile as one record of this text format, such as csv.");

  /** Options that find the records of a file. Here each value is a record already. */
  private static final Set<String> FOR_FILES =
      Set.of("skip-lines", "skip-last-lines", "comment", "record-start", "records");

  private ValueFormat() {}

  static Optional<DataFormat> of(FormatOptions options) {
    Optional<DataFormat> format = options.get(OPTION).map(Formats::named);
    if (format.isEmpty()) {
      return format;
    }
    if (!format.get().isText()) {
      throw options.mistake(OPTION.name(), "a text format, such as csv or json");
    }
    if (options.get(TextOptions.INPUT_HEADER).orElse(false)) {
      throw new ConfigurationException(
          "the values of a SequenceFile have no header; name their columns with a --schema");
    }
    if (!options.charset().equals(UTF_8)) {
      throw options.mistake("charset", "UTF-8 for the values of a SequenceFile");
    }
    return format;
  }

  /** This option, and those of the format that it names. */
  static List<Option<?>> readOptions(FormatOptions given) {
    List<Option<?>> options = new ArrayList<>(List.of(OPTION));
    of(given).ifPresent(format -> options.addAll(format.readOptions(given)));
    options.removeIf(option -> FOR_FILES.contains(option.name()));
    return options;
  }

  /** The class of a file's values, which must be one that can hold text. */
  static Writable valueClass(Header header, Input file) {
    Writable values = Writable.ofClass(header.classes().value());
    if (values != Writable.TEXT && values != Writable.BYTES) {
      throw new ConfigurationException(
          "--value-format reads Text or BytesWritable values, but "
              + (file.name() + " holds " + header.classes()));
    }
    return values;
  }

  /**
   * The file's first value that is neither empty nor damaged, as a text input. Every split gives
   * this to its parser, so that all splits agree on the layout.
   */
  static Input firstValue(Input file, PairReader pairs) throws IOException {
    try (PairReader.Cursor pair = pairs.open(file, 0, Long.MAX_VALUE)) {
      Writable valueClass = valueClass(pair.header, file);
      Value value = new Value(valueClass.type());
      while (pair.next()) {
        try {
          pair.readValue(valueClass, value);
        } catch (BadDataException e) {
          continue; // Its own split rejects it.
        }
        if (value.length() > 0) {
          int end = value.offset() + value.length();
          return Input.of(file.name(), Arrays.copyOfRange(value.bytes(), value.offset(), end));
        }
      }
    }
    return Input.of(file.name(), new byte[0]);
  }
}
