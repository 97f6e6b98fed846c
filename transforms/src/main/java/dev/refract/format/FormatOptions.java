package dev.refract.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Limits;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Settings for formats, named as the command line's options are but with no dashes in front.
 *
 * <pre>{@code FormatOptions.NONE.with("separator", "|").with("header", "true")}</pre>
 */
public record FormatOptions(Map<String, String> values) implements Serializable {
  public static final FormatOptions NONE = new FormatOptions(Map.of());

  public static final Option<Charset> CHARSET =
      Option.of(
          "charset",
          "NAME",
          "The charset of text input with no byte order mark (default: UTF-8).",
          "a charset such as UTF-8, UTF-16LE, ISO-8859-1 or windows-1252",
          Charset::forName);
  public static final Option<String> ON_EXTRA_FIELD =
      Option.choice(
          "on-extra-field",
          "What a field outside the schema leads to (default: ignore).",
          "ignore",
          "reject");
  public static final Option<Long> MAX_RECORD_SIZE =
      Option.size("max-record-size", "The largest record to read (default: 64MiB).");
  public static final Option<Long> SPLIT_SIZE =
      Option.size(
          "split-size", "The input for one task (default: a sixteenth, from 4MiB to 128MiB).");
  public static final Option<String> TEXT_CODEC =
      Option.choice(
          "codec",
          "Compresses a whole text file: gzip, bzip2 or zstd.",
          "none",
          "gzip",
          "bzip2",
          "zstd");

  /** No command line can hold this character. */
  private static final String BETWEEN_VALUES = "\0";

  public FormatOptions {
    values = Map.copyOf(values);
  }

  public FormatOptions with(String name, String value) {
    Map<String, String> more = new HashMap<>(values);
    more.put(name, value);
    return new FormatOptions(more);
  }

  /** Gives a repeatable option all of its values. */
  public FormatOptions with(String name, List<String> repeated) {
    return with(name, String.join(BETWEEN_VALUES, repeated));
  }

  /**
   * An option's value, if it was given.
   *
   * @throws ConfigurationException if the value is not valid
   */
  public <T> Optional<T> get(Option<T> option) {
    return text(option.name()).map(text -> parse(option, text));
  }

  /** The values of a repeatable option. */
  public <T> List<T> all(Option<T> option) {
    return text(option.name()).stream()
        .flatMap(text -> Stream.of(text.split(BETWEEN_VALUES, -1)))
        .map(text -> parse(option, text))
        .toList();
  }

  private <T> T parse(Option<T> option, String text) {
    try {
      return option.parser().apply(text);
    } catch (IllegalArgumentException e) {
      throw mistake(option.name(), option.expected());
    }
  }

  /** An option's text as it was given, by its name. */
  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public int maxRecordSize() {
    long size = get(MAX_RECORD_SIZE).orElse((long) Limits.RECORD_BYTES);
    if (size > 1 << 30) {
      throw mistake("max-record-size", "at most 1GiB");
    }
    return (int) size;
  }

  /** The error for a record larger than {@link #maxRecordSize}. */
  public BadDataException recordTooLarge() {
    int limit = maxRecordSize();
    return new BadDataException(
        "limit",
        "the record is larger than the limit of "
            + (limit % (1 << 20) == 0 ? (limit >> 20) + " MiB" : limit + " bytes"),
        "check that the file is in the format it is read as, or raise --max-record-size");
  }

  public boolean rejectsExtraFields() {
    return get(ON_EXTRA_FIELD).orElse("").equals("reject");
  }

  /** Whether the last of a JSON object's repeated keys counts. Otherwise they make a bad record. */
  public boolean lastKeyWins() {
    return text("on-duplicate-key").filter("last"::equalsIgnoreCase).isPresent();
  }

  public Charset charset() {
    return get(CHARSET).orElse(UTF_8);
  }

  /** The error for an option whose value is not valid. */
  public ConfigurationException mistake(String name, String expected) {
    return new ConfigurationException(
        "--" + name + " is " + values.get(name) + ", expected " + expected);
  }
}
