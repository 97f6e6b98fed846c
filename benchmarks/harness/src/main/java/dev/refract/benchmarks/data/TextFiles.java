package dev.refract.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.refract.benchmarks.job.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes the text layouts, encoding chunks on all cores. */
final class TextFiles {
  private static final int CHUNKS_AT_ONCE = 200;

  private final Records records;
  private final JsonText json;

  TextFiles(Records records) {
    this.records = records;
    this.json = new JsonText(records.columns());
  }

  void jsonLines(Path file) throws IOException {
    write(Files.newOutputStream(file), this::lines, "");
  }

  void shuffledKeys(Path file) throws IOException {
    write(Files.newOutputStream(file), i -> json.shuffledLines(records.chunk(i), i), "");
  }

  void gzip(Path file) throws IOException {
    write(new FastGzip(Files.newOutputStream(file)), this::lines, "");
  }

  void jsonArray(Path file) throws IOException {
    write(Files.newOutputStream(file), i -> json.elements(records.chunk(i), i == 0), "]\n");
  }

  void csv(Path file) throws IOException {
    write(Files.newOutputStream(file), this::rows, "");
  }

  void combinedLog(Path file) throws IOException {
    write(Files.newOutputStream(file), i -> AccessLog.lines(records.chunk(i)), "");
  }

  void syslog(Path file) throws IOException {
    write(Files.newOutputStream(file), i -> Syslog.lines(records.chunk(i)), "");
  }

  void fixedWidth(Path file) throws IOException {
    write(Files.newOutputStream(file), this::paddedLines, "");
  }

  void tinyFiles(Path directory) throws IOException {
    Files.createDirectories(directory);
    for (int i = 0; i < records.chunks(); i++) {
      Files.write(directory.resolve("%06d.jsonl".formatted(i)), lines(i));
    }
  }

  private byte[] lines(int chunk) {
    return json.lines(records.chunk(chunk));
  }

  private byte[] paddedLines(int chunk) {
    List<Column> columns = records.columns();
    StringBuilder lines = new StringBuilder();
    for (@Nullable Object[] record : records.chunk(chunk)) {
      for (int i = 0; i < record.length; i++) {
        String text = Objects.toString(record[i], "");
        lines.append(text).append(" ".repeat(columns.get(i).type().width() - text.length()));
      }
      lines.append('\n');
    }
    return lines.toString().getBytes(UTF_8);
  }

  private byte[] rows(int chunk) {
    StringWriter text = new StringWriter();
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
      if (chunk == 0) {
        csv.writeRecord(records.columns().stream().map(Column::name).toList());
      }
      for (@Nullable Object[] record : records.chunk(chunk)) {
        csv.writeRecord(Arrays.stream(record).map(value -> Objects.toString(value, "")).toList());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString().getBytes(UTF_8);
  }

  private void write(OutputStream out, IntFunction<byte[]> encode, String end) throws IOException {
    try (out) {
      for (int first = 0; first < records.chunks(); first += CHUNKS_AT_ONCE) {
        int last = Math.min(first + CHUNKS_AT_ONCE, records.chunks());
        for (byte[] chunk : IntStream.range(first, last).parallel().mapToObj(encode).toList()) {
          out.write(chunk);
        }
      }
      out.write(end.getBytes(UTF_8));
    }
  }

  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, 1 << 16);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
