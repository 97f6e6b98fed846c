package dev.refract.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.format.avro.encoding.AvroInput;
import dev.refract.format.avro.encoding.AvroRecordReader;
import dev.refract.format.avro.encoding.AvroRecordWriter;
import dev.refract.format.avro.encoding.AvroSchemas;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.io.file.PathUtils;

/** Random schemas and values, with Avro's own writer and reader as the judges. */
class AvroRoundTripTest {
  private static final List<String> CODECS =
      List.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard");

  private Path directory;

  @BeforeProperty
  void createDirectory() throws IOException {
    directory = Files.createTempDirectory("avro");
  }

  @AfterProperty
  void deleteDirectory() throws IOException {
    PathUtils.deleteDirectory(directory);
  }

  private record Sample(Schema schema, List<Object> values, Path file) {
    FileInput input() {
      return AvroFiles.input(file);
    }

    byte[] bytes() throws IOException {
      return Files.readAllBytes(file);
    }
  }

  private Sample sample(long seed, String codec) throws IOException {
    RandomAvro random = new RandomAvro(seed);
    Schema schema = random.record(0);
    List<Object> values = random.values(schema, 8);
    return new Sample(
        schema, values, AvroFiles.write(directory.resolve("in.avro"), schema, codec, values));
  }

  private static String codec(long seed) {
    return CODECS.get(Math.floorMod(seed, CODECS.size()));
  }

  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  void avroToAvroKeepsValuesSchemaCodecAndMetadata(@ForAll long seed) throws IOException {
    Sample sample = sample(seed, codec(seed));
    AvroFiles.Content before = AvroFiles.read(sample.bytes());
    AvroFiles.Content after = AvroFiles.read(AvroFiles.toAvro(sample.input()));
    assertThat(after.records()).hasSize(8).isEqualTo(before.records());
    assertThat(after.metadata()).containsKey("origin").isEqualTo(before.metadata());
  }

  @Property(tries = 400, seed = "2", shrinking = ShrinkingMode.OFF)
  void decodingAndEncodingGivesAvrosOwnBytes(@ForAll long seed) throws IOException {
    RandomAvro random = new RandomAvro(seed);
    Schema schema = random.record(0);
    RecordSchema converted = AvroSchemas.fromAvro(schema, RecordSchema.Origin.EMBEDDED);
    DataRecord record = new DataRecord(converted, Demand.VALUES);
    AvroRecordReader reader = new AvroRecordReader(schema, record);
    AvroRecordWriter writer = new AvroRecordWriter(converted);
    for (Object value : random.values(schema, 5)) {
      // This encoder gives arrays and maps in several runs, each with its size.
      ByteArrayOutputStream inRuns = new ByteArrayOutputStream();
      Encoder encoder =
          new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(inRuns, null);
      new GenericDatumWriter<>(schema).write(value, encoder);
      encoder.flush();
      record.clear();
      reader.read(AvroInput.of(inRuns.toByteArray()));
      ByteBuilder written = new ByteBuilder();
      writer.write(record.root(), written);
      assertThat(written.toByteArray()).isEqualTo(AvroFiles.encode(schema, value));
    }
  }

  @Property(tries = 200, seed = "3", shrinking = ShrinkingMode.OFF)
  void aSchemaMadeFromTheTypesAloneHoldsEveryValue(@ForAll long seed) throws IOException {
    Sample sample = sample(seed, "null");
    LocalReader reader = LocalReader.of(sample.input().spec());
    RecordSchema bare = RecordSchema.of(RecordSchema.Origin.EMBEDDED, reader.schema().fields());
    Schema derived = new Schema.Parser().parse(AvroSchemas.toAvro(bare).toString());
    AvroRecordWriter writer = new AvroRecordWriter(bare);
    Path copy = directory.resolve("copy.avro");
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.create(derived, copy.toFile());
      reader.read(
          Demand.VALUES,
          record -> {
            ByteBuilder bytes = new ByteBuilder();
            writer.write(record.root(), bytes);
            try {
              out.appendEncoded(ByteBuffer.wrap(bytes.toByteArray()));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
    assertThat(AvroFiles.read(Files.readAllBytes(copy)).records()).hasSize(8);
    assertThat(Runs.records(AvroFiles.input(copy))).isEqualTo(Runs.records(sample.input()));
  }

  @Property(tries = 300, seed = "4", shrinking = ShrinkingMode.OFF)
  void plainJsonGoesBackIntoItsSchema(@ForAll long seed) throws IOException {
    Sample sample = sample(seed, "null");
    byte[] json = Runs.format(sample.input(), "jsonl", FormatOptions.NONE);
    FileInput input =
        AvroFiles.input(Files.write(directory.resolve("in.jsonl"), json))
            .withSchema(RecordSchema.parse(sample.schema().toString()));
    List<Object> back = AvroFiles.read(AvroFiles.toAvro(input)).records();
    assertThat(back).hasSize(8);
    // Plain JSON does not say which of two like branches a value came from.
    if (!hasChoice(sample.schema(), new HashSet<>())) {
      assertThat(back).isEqualTo(AvroFiles.read(sample.bytes()).records());
    }
  }

  private static boolean hasChoice(Schema schema, Set<String> seen) {
    return switch (schema.getType()) {
      case UNION ->
          schema.getTypes().size() > (schema.isNullable() ? 2 : 1)
              || schema.getTypes().stream().anyMatch(branch -> hasChoice(branch, seen));
      case ARRAY -> hasChoice(schema.getElementType(), seen);
      case MAP -> hasChoice(schema.getValueType(), seen);
      case RECORD ->
          seen.add(schema.getFullName())
              && schema.getFields().stream().anyMatch(field -> hasChoice(field.schema(), seen));
      default -> false;
    };
  }

  @Property(tries = 150, seed = "5", shrinking = ShrinkingMode.OFF)
  void droppedAndReorderedFieldsResolveAsInAvro(@ForAll long seed) throws IOException {
    Sample sample = sample(seed, "null");
    Random random = new Random(seed);
    // Renamed, the reader's record is not the one that a recursive field refers to.
    List<Schema.Field> fields = new ArrayList<>();
    for (Schema.Field field : sample.schema().getFields()) {
      if (random.nextBoolean()) {
        fields.add(new Schema.Field(field, field.schema()));
      }
    }
    fields.add(new Schema.Field("added", Schema.create(Schema.Type.INT), null, 7));
    Collections.shuffle(fields, random);
    Schema wanted = Schema.createRecord("Wanted", null, null, false, fields);
    byte[] ours =
        AvroFiles.toAvro(sample.input().withSchema(RecordSchema.parse(wanted.toString())));
    assertThat(AvroFiles.read(ours).records())
        .isEqualTo(AvroFiles.read(sample.bytes(), wanted).records());
  }

  @Property(tries = 300, seed = "6", shrinking = ShrinkingMode.OFF)
  void aChangedByteNeverEndsInAnythingButAMessage(@ForAll long seed) throws IOException {
    Sample sample = sample(seed, seed % 2 == 0 ? "null" : codec(seed / 2));
    Random random = new Random(seed);
    byte[] bytes = sample.bytes();
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    Files.write(sample.file(), bytes);
    try {
      assertThat(Runs.records(sample.input()).size()).isLessThan(1 << 20);
      AvroFiles.toAvro(sample.input());
    } catch (FailedRunException e) {
      assertThat(e).hasMessageContaining("in.avro").hasMessageContaining("Try: ");
    }
  }
}
