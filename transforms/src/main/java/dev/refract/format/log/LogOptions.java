package dev.refract.format.log;

import dev.refract.format.Option;
import dev.refract.format.TextOptions;
import java.util.ArrayList;
import java.util.List;

/** The options for reading logs. */
final class LogOptions {
  static final Option<String> PATTERN =
      Option.text(
          "pattern",
          "REGEX",
          "For --from regex: a whole record, with a named group for each field.");
  static final Option<String> RECORD_START =
      Option.text(
          "record-start",
          "REGEX",
          "How a log record begins; other lines continue the record before them.");
  static final Option<Integer> YEAR =
      Option.of(
          "year",
          "YYYY",
          "The year of each syslog file's first record, for times that have none.",
          "four digits, such as 2023",
          text -> Integer.valueOf(Option.requireMatch("[1-9]\\d{3}", text)));

  private LogOptions() {}

  /** The options of every log, and some more. */
  static List<Option<?>> with(Option<?>... more) {
    List<Option<?>> options = new ArrayList<>(TextOptions.LINES);
    options.add(TextOptions.NULL);
    options.add(RECORD_START);
    options.addAll(List.of(more));
    return options;
  }
}
