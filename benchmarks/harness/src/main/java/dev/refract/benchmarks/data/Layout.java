package dev.refract.benchmarks.data;

import dev.refract.benchmarks.job.Format;

/** How records lie on disk. */
public enum Layout {
  JSONL(Format.JSONL, "data.jsonl"),
  SHUFFLED_KEYS(Format.JSONL, "shuffled.jsonl"),
  GZIP(Format.JSONL, "data.jsonl.gz"),
  /** A directory with 100 records to a file. */
  TINY_FILES(Format.JSONL, "tiny"),
  JSON_ARRAY(Format.JSON, "data.json"),
  CSV(Format.CSV, "data.csv"),
  FIXED_WIDTH(Format.FIXED_WIDTH, "data.txt"),
  COMBINED_LOG(Format.COMBINED_LOG, "access.log"),
  SYSLOG(Format.SYSLOG, "syslog.log"),
  /** The same file, for the reader of patterns. */
  REGEX(Format.REGEX, "syslog.log"),
  AVRO(Format.AVRO, "data.avro"),
  SEQ(Format.SEQ, "data.seq"),
  PARQUET(Format.PARQUET, "data.parquet");

  private final Format format;
  private final String fileName;

  Layout(Format format, String fileName) {
    this.format = format;
    this.fileName = fileName;
  }

  public Format format() {
    return format;
  }

  String fileName() {
    return fileName;
  }
}
