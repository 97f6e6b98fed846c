package dev.refract.benchmarks.job;

import java.util.Locale;

/** A file format, printed and parsed as Refract's {@code --from} and {@code --to} spell it. */
public enum Format {
  JSONL,
  JSON,
  CSV,
  AVRO,
  SEQ,
  PARQUET,
  FIXED_WIDTH,
  COMBINED_LOG,
  SYSLOG,
  REGEX;

  /** A log's line, with a group for each column. */
  public String linePattern() {
    return this == COMBINED_LOG
        ? "^(\\S+) (\\S+) (\\S+) \\[([^\\]]+)\\] \"(\\S+) (\\S+) ([^\"]+)\" (\\d+) (\\S+)"
            + " \"([^\"]*)\" \"([^\"]*)\"$"
        : "^<\\d+>1 (\\S+) (\\S+) (\\S+) (\\S+) (\\S+) - (.*)$";
  }

  static Format parse(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
