package dev.refract.benchmarks.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.refract.benchmarks.job.Column;
import dev.refract.benchmarks.job.Job;
import dev.refract.benchmarks.job.Type;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads a range of output with its format's usual library, into a reused array of values. */
final class PartReader {
  private static final JsonFactory JSON = new JsonFactory();

  private final Job job;
  private final List<String> names;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<Type> types;
  private final @Nullable Object[] record;
  private final Consumer<@Nullable Object[]> sink;

  PartReader(Job job, List<Column> columns, Consumer<@Nullable Object[]> sink) {
    this.job = job;
    this.names = columns.stream().map(Column::name).toList();
    this.types = columns.stream().map(Column::type).toList();
    names.forEach(name -> positions.put(name, positions.size()));
    this.record = new Object[columns.size()];
    this.sink = sink;
  }

  void read(FileRange range) throws IOException, SQLException {
    switch (job.to()) {
      case CSV -> csv(range);
      case JSONL -> jsonLines(range);
      case FIXED_WIDTH -> fixedWidth(range);
      case AVRO -> avro(range.file());
      case SEQ -> sequenceFile(range.file());
      case PARQUET -> parquet(range.files());
      default -> throw new UnsupportedOperationException("Checking " + job.to());
    }
  }

  private void csv(FileRange range) throws IOException {
    try (InputStream stored = range.open();
        CsvReader<CsvRecord> reader =
            CsvReader.builder()
                .ofCsvRecord(job.gzipsOutput() ? new GZIPInputStream(stored, 1 << 16) : stored)) {
      Iterator<CsvRecord> rows = reader.iterator();
      if (range.start() == 0 && rows.hasNext()) {
        require("the header", names, rows.next().getFields());
      }
      while (rows.hasNext()) {
        CsvRecord row = rows.next();
        for (int i = 0; i < record.length; i++) {
          record[i] = parse(i, row.getField(i));
        }
        sink.accept(record);
      }
    }
  }

  private void fixedWidth(FileRange range) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(range.open(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int start = 0;
        for (int i = 0; i < record.length; i++) {
          record[i] = parse(i, line.substring(start, start + types.get(i).width()).strip());
          start += types.get(i).width();
        }
        require("a line's length", start, line.length());
        sink.accept(record);
      }
    }
  }

  private void jsonLines(FileRange range) throws IOException {
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), range.open())) {
      while (json.nextToken() != null) {
        readObject(json);
        sink.accept(record);
      }
    }
  }

  private void avro(Path file) throws IOException {
    try (var reader =
        new DataFileReader<GenericRecord>(file.toFile(), new GenericDatumReader<>())) {
      require("the codec", job.codec(), reader.getMetaString("avro.codec"));
      GenericRecord datum = null;
      while (reader.hasNext()) {
        datum = reader.next(datum);
        for (int i = 0; i < record.length; i++) {
          Object value = datum.get(i);
          record[i] = value == null ? null : fromAvro(i, value, datum.getSchema());
        }
        sink.accept(record);
      }
    }
  }

  /** Each tool has its own choice of Avro type for decimals and times. */
  private @Nullable Object fromAvro(int column, Object value, Schema schema) {
    if (value instanceof Utf8 text) {
      return parse(column, text.toString());
    } else if (types.get(column) != Type.DECIMAL && types.get(column) != Type.TIMESTAMP) {
      return value;
    }
    Schema field = schema.getFields().get(column).schema();
    Schema type = field.getTypes().stream().filter(t -> !t.isNullable()).findFirst().orElseThrow();
    if (value instanceof Long count) {
      return Instant.EPOCH.plus(
          count,
          switch (type.getProp("logicalType")) {
            case "timestamp-millis" -> ChronoUnit.MILLIS;
            case "timestamp-micros" -> ChronoUnit.MICROS;
            default -> ChronoUnit.NANOS;
          });
    }
    ByteBuffer bytes =
        value instanceof GenericFixed fixed ? ByteBuffer.wrap(fixed.bytes()) : (ByteBuffer) value;
    return new BigDecimal(
        new BigInteger(bytes.array(), bytes.position(), bytes.remaining()),
        (Integer) type.getObjectProp("scale"));
  }

  private void sequenceFile(Path file) throws IOException {
    var path = SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(file.toUri()));
    try (SequenceFile.Reader reader = new SequenceFile.Reader(new Configuration(), path)) {
      if (job.has("--codec")) {
        require("the codec", job.codec(), reader.getCompressionCodec().getClass().getName());
      }
      boolean wholeRecords = job.value().isEmpty();
      int keyColumn = names.indexOf(job.key());
      LongWritable key = new LongWritable();
      Text value = new Text();
      while (reader.next(key, value)) {
        if (wholeRecords) {
          readObject(value);
          require("the key", record[keyColumn], key.get());
        } else {
          record[0] = key.get();
          record[1] = value.toString();
        }
        sink.accept(record);
      }
    }
  }

  private void parquet(List<Path> files) throws SQLException {
    StringJoiner columns = new StringJoiner(", ");
    for (int i = 0; i < record.length; i++) {
      String form = types.get(i) == Type.TIMESTAMP ? "epoch_ns(\"%s\")" : "\"%s\"";
      columns.add(form.formatted(names.get(i)));
    }
    String paths = files.stream().map(file -> "'" + file + "'").collect(joining(", "));
    Properties streaming = new Properties();
    streaming.setProperty("jdbc_stream_results", "true");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", streaming);
        Statement statement = duckDb.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT %s FROM read_parquet([%s], hive_partitioning = %s, hive_types_autocast = false)"
                    .formatted(columns, paths, job.partition().isPresent()))) {
      while (rows.next()) {
        for (int i = 0; i < record.length; i++) {
          Object value = rows.getObject(i + 1);
          record[i] =
              types.get(i) == Type.TIMESTAMP && value instanceof Long nanos
                  ? Instant.EPOCH.plusNanos(nanos)
                  : value;
        }
        sink.accept(record);
      }
    }
  }

  private void readObject(Text text) {
    try (JsonParser json =
        JSON.createParser(ObjectReadContext.empty(), text.getBytes(), 0, text.getLength())) {
      json.nextToken();
      readObject(json);
    }
  }

  private void readObject(JsonParser json) {
    Arrays.fill(record, null);
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      int column = positions.getOrDefault(name, -1);
      if (json.nextToken() != JsonToken.VALUE_NULL) {
        record[column] = parse(column, json.getString());
      }
    }
  }

  /** No generated string is empty, so an empty cell is a null. */
  private @Nullable Object parse(int column, String text) {
    if (text.isEmpty()) {
      return null;
    }
    return switch (types.get(column)) {
      case INTEGER, LONG -> Long.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case TIMESTAMP -> Instant.parse(text);
      case BOOLEAN, STRING -> text;
    };
  }

  private static void require(String what, @Nullable Object expected, Object found) {
    if (!found.equals(expected)) {
      throw new WrongOutputException("%s is %s, not %s".formatted(what, found, expected));
    }
  }
}
