package dev.refract.benchmarks.data;

import static java.util.stream.Collectors.joining;

import dev.refract.benchmarks.job.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** An input: so many records of a shape, in a layout. */
public record Dataset(Shape shape, long count, Layout layout) {
  public Dataset withCount(long count) {
    return new Dataset(shape, count, layout);
  }

  public Dataset as(Layout layout) {
    return new Dataset(shape, count, layout);
  }

  public Records records() {
    return new Records(shape, count);
  }

  /** Where all layouts of these records are kept. */
  public Path directory(Path cache) {
    return cache.resolve(shape.name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + count);
  }

  public Path schema(Path cache) {
    return directory(cache).resolve("schema.json");
  }

  /** Returns the input's path, after writing it and its schema if the cache lacks them. */
  public Path generate(Path cache) throws IOException {
    Path file = directory(cache).resolve(layout.fileName());
    if (Files.notExists(file)) {
      System.err.println("Generating " + file);
      Files.createDirectories(directory(cache));
      Files.writeString(schema(cache), schemaJson());
      Path partial = file.resolveSibling("partial-" + layout.fileName());
      write(partial, cache);
      Files.move(partial, file);
    }
    return file;
  }

  private void write(Path file, Path cache) throws IOException {
    TextFiles text = new TextFiles(records());
    BinaryFiles binary = new BinaryFiles(records());
    switch (layout) {
      case JSONL -> text.jsonLines(file);
      case SHUFFLED_KEYS -> text.shuffledKeys(file);
      case GZIP -> text.gzip(file);
      case TINY_FILES -> text.tinyFiles(file);
      case JSON_ARRAY -> text.jsonArray(file);
      case CSV -> text.csv(file);
      case COMBINED_LOG -> text.combinedLog(file);
      case SYSLOG, REGEX -> text.syslog(file);
      case FIXED_WIDTH -> text.fixedWidth(file);
      case AVRO -> binary.avro(file);
      case SEQ -> binary.sequenceFile(file);
      case PARQUET -> binary.parquet(file, as(Layout.JSONL).generate(cache));
    }
  }

  private String schemaJson() {
    return """
    {
      "header": %s,
      "lineDelimiter": "\\n",
      "fields": [
    %s
      ]
    }
    """
        .formatted(
            shape != Shape.PADDED,
            shape.fields().stream().map(this::declare).collect(joining(",\n")));
  }

  private String declare(Field field) {
    Column column = field.column();
    String type = column.type().name();
    return "    {\"name\": \"%s\", \"type\": \"%s\"%s%s%s}"
        .formatted(
            column.name(),
            type.charAt(0) + type.substring(1).toLowerCase(Locale.ROOT),
            shape == Shape.PADDED ? ", \"length\": " + column.type().width() : "",
            column.parents().isEmpty() ? "" : ", \"path\": \"$." + column.path() + "\"",
            field.constraints().isEmpty()
                ? ""
                : ", \"constraints\": {" + field.constraints() + "}");
  }
}
