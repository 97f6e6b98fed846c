package dev.refract.format.avro;

import static dev.refract.format.avro.AvroFiles.input;
import static dev.refract.format.avro.AvroFiles.jsonLines;
import static dev.refract.format.avro.AvroFiles.read;
import static dev.refract.format.avro.AvroFiles.records;
import static dev.refract.format.avro.AvroFiles.toAvro;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.format.avro.encoding.AvroInput;
import dev.refract.format.avro.encoding.AvroRecordReader;
import dev.refract.format.avro.encoding.AvroRecordWriter;
import dev.refract.format.avro.encoding.AvroSchemas;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.json.JsonRecordReader;
import dev.refract.schemas.text.TextWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroWriteTest {
  @TempDir Path directory;

  private FileInput reread(byte[] file) throws IOException {
    return input(Files.write(directory.resolve("out.avro"), file));
  }

  private FileInput numbered(int count) throws IOException {
    return jsonLines(
        directory,
        IntStream.range(0, count)
            .mapToObj(i -> "{'n':" + i + ",'s':'" + "row ".repeat(20) + "'}")
            .toArray(String[]::new));
  }

  private static List<Long> numbers(byte[] file) throws IOException {
    return read(file).records().stream().map(r -> (Long) ((GenericRecord) r).get("n")).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "none,null",
    "deflate,deflate",
    "snappy,snappy",
    "BZIP2,bzip2",
    "xz,xz",
    "zstd,zstandard"
  })
  void avroReadsEveryCodecInSeveralBlocks(String option, String stored) throws IOException {
    byte[] file = Runs.format(numbered(4000), "avro", FormatOptions.NONE.with("codec", option));
    assertThat(read(file).metadata()).containsEntry("avro.codec", stored);
    assertThat(numbers(file)).isEqualTo(LongStream.range(0, 4000).boxed().toList());
  }

  @Test
  void theCodecIsTheInputsOrElseSnappy() throws IOException {
    assertThat(read(toAvro(numbered(1))).metadata()).containsEntry("avro.codec", "snappy");
    FileInput deflated =
        reread(Runs.format(numbered(1), "avro", FormatOptions.NONE.with("codec", "deflate")));
    for (RecordSchema schema : List.of(Runs.schema("n Long"), AvroFiles.avsc("n 'long'"))) {
      assertThat(read(toAvro(deflated.withSchema(schema))).metadata())
          .containsEntry("avro.codec", "deflate");
    }
    assertThatThrownBy(() -> Runs.format(deflated, "avro", FormatOptions.NONE.with("codec", "lz4")))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("expected one of none, deflate, snappy, bzip2, xz, zstd");
  }

  @Test
  void manyWorkersWriteOneValidFileThatIsTheSameEachTime() throws IOException {
    FileInput input = numbered(300).withOptions(FormatOptions.NONE.with("split-size", "4k"));
    Path one = directory.resolve("one.avro");
    Path again = directory.resolve("again.avro");
    Runs.convert(input, FileOutput.to(one.toString()));
    Runs.convert(input, FileOutput.to(again.toString()));
    assertThat(numbers(Files.readAllBytes(one)))
        .isEqualTo(LongStream.range(0, 300).boxed().toList());
    assertThat(again).hasSameBinaryContentAs(one);
  }

  @Test
  void emptyInputGivesAFileWithNoRecords() throws IOException {
    byte[] file = toAvro(jsonLines(directory));
    assertThat(read(file).records()).isEmpty();
    assertThat(records(reread(file))).isEmpty();
  }

  @Test
  void everyTypeOfSchemaJsonComesBackAsItWas() throws IOException {
    RecordSchema schema =
        Runs.schema(
            "id Long 'constraints':{'required':true}",
            "small Short",
            "letter Character",
            "amount Decimal(12,2)",
            "day Date 'constraints':{'format':'yyyy-MM-dd'}",
            "at Timestamp",
            "raw Bytes",
            "any Json",
            "f Float");
    String rest = "'at':'2024-02-29T01:02:03.000004Z','raw':'AP8=','any':{'a':[1.50]},'f':0.1}";
    byte[] file =
        toAvro(
            jsonLines(
                    directory,
                    "{'id':1,'small':-2,'letter':'語','amount':12.10,'day':'1970-01-02'," + rest)
                .withSchema(schema));
    Schema written = read(file).schema();
    assertThat(written.getField("id").schema().isNullable()).isFalse();
    assertThat(written.getField("day").schema().toString()).contains("\"date\"");
    assertThat(written.getField("at").schema().toString()).contains("timestamp-micros");
    assertThat(read(file).texts().get(0)).contains("'day': 1, 'at': 1709168523000004");
    assertThat(records(reread(file)))
        .containsExactly(
            "{'id':1,'small':-2,'letter':'語','amount':12.10,'day':'1970-01-02'," + rest);
    assertThat(
            LocalReader.of(reread(file).spec()).schema().fields().stream().map(f -> f.type() + ""))
        .containsExactly(
            "Long",
            "Short",
            "Character",
            "Decimal(12,2)",
            "LocalDate",
            "Timestamp",
            "Bytes",
            "Json",
            "Float");
  }

  @Test
  void timestampsAreMicrosecondsUnlessAnotherUnitIsAsked() throws IOException {
    FormatOptions nanos = FormatOptions.NONE.with("timestamp-unit", "nanos");
    String far = "{'at':'9999-12-31T00:00:00Z'}";
    String fine = "{'at':'2024-02-29T01:02:03.000000004Z'}";
    FileInput input = jsonLines(directory, far).withSchema(Runs.schema("at Timestamp"));
    assertThat(records(reread(toAvro(input)))).containsExactly(far);
    assertThatThrownBy(() -> Runs.format(input, "avro", nanos))
        .hasMessageContainingAll("field at", "1677 to 2262");

    jsonLines(directory, fine);
    assertThatThrownBy(() -> toAvro(input)).hasMessageContaining("--timestamp-unit nanos");
    FileInput stored = reread(Runs.format(input, "avro", nanos));
    assertThat(records(reread(toAvro(stored)))).containsExactly(fine);
  }

  @Test
  void optionsChangeAStoredSchemaAndKeepTheRestOfIt() throws IOException {
    String fields = "{'name':'at','doc':'when','type':[%s,'null']%s},{'name':'n','type':%s}";
    String record = "{'type':'record','name':'a.R','aliases':['Old'],'fields':[" + fields + "]}";
    Schema stored =
        new Schema.Parser()
            .parse(
                AvroFiles.json(
                    record.formatted(
                        AvroFiles.logical("long", "timestamp-millis"),
                        ",'default':5",
                        "{'type':'string','refract.type':'Decimal'}")));
    FileInput input = input(AvroFiles.write(directory.resolve("in.avro"), stored, 7L, "1.5"));
    FormatOptions options =
        FormatOptions.NONE.with("timestamp-unit", "micros").with("decimal-type", "5,2");
    byte[] file = Runs.format(input, "avro", options);

    Schema expected =
        new Schema.Parser()
            .parse(
                AvroFiles.json(
                    record.formatted(
                        AvroFiles.logical("long", "timestamp-micros"),
                        "",
                        "{'type':'bytes','logicalType':'decimal','precision':5,'scale':2}")));
    assertThat(read(file).schema()).hasToString(expected.toString());
    assertThat(records(reread(file))).containsExactly("{'at':'1970-01-01T00:00:00.007Z','n':1.50}");
    assertThat(read(toAvro(input)).schema()).isEqualTo(stored);
  }

  @Test
  void aDefaultInTheOldUnitIsDroppedWhereItsRecordIsOnlyNamed() throws IOException {
    String stamp = "{'type':'record','name':'Stamp','fields':[{'name':'at','type':%s}]}";
    Schema stored =
        AvroFiles.schema(
            "first " + stamp.formatted(AvroFiles.logical("long", "timestamp-millis")),
            "second 'Stamp','default':{'at':5000}");
    Object value = AvroFiles.record(stored.getField("first").schema(), 7L);
    FileInput input = input(AvroFiles.write(directory.resolve("in.avro"), stored, value, value));
    byte[] file = Runs.format(input, "avro", FormatOptions.NONE.with("timestamp-unit", "micros"));
    assertThat(read(file).schema().getField("second").hasDefaultValue()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"'38,18', 12.100000000000000000", "text, 12.10", "'4,1', 12.1"})
  void aPlainDecimalTakesTheDecimalType(String option, String expected) throws IOException {
    FileInput input = jsonLines(directory, "{'n':12.10}").withSchema(Runs.schema("n Decimal"));
    byte[] file = Runs.format(input, "avro", FormatOptions.NONE.with("decimal-type", option));
    assertThat(records(reread(file))).containsExactly("{'n':" + expected + "}");
  }

  @Test
  void forbiddenNamesAreMappedApartAndComeBack() throws IOException {
    String record = "{'a b':1,'a-b':2,'a_b':3,'':4,'1st':{'名':5,'前':6},'string':{'int':7}}";
    byte[] file = toAvro(jsonLines(directory, record));
    Schema strict = new Schema.Parser().parse(read(file).schema().toString());
    assertThat(strict.getFields().stream().map(Schema.Field::name))
        .containsExactly("a_b_2", "a_b_3", "a_b", "_", "_1st", "string");
    assertThat(records(reread(file))).containsExactly(record);
  }

  @Test
  void inferredUnionsKeepTextApartFromJson() throws IOException {
    String[] lines = {
      "{'v':'[1]','w':[1,'a',null,[2]]}",
      "{'v':[1],'w':[]}",
      "{'v':{'a':true},'w':null}",
      "{'v':123456789012345678901234567890.5,'w':null}",
      "{'v':false,'w':null}",
      "{'v':null,'w':null}"
    };
    byte[] file = toAvro(jsonLines(directory, lines));
    assertThat(read(file).records()).hasSize(lines.length);
    assertThat(records(reread(file))).containsExactly(lines);
  }

  @Test
  void recordsNestedToTheLimitComeBack() throws IOException {
    String deep = "{'a':".repeat(Limits.NESTING) + "1" + "}".repeat(Limits.NESTING);
    byte[] file = toAvro(jsonLines(directory, deep));
    assertThat(read(file).records()).hasSize(1);
    assertThat(records(reread(file))).containsExactly(deep);
  }

  @Test
  void aMapWhoseKeysAreNoStringsComesBackAsAMap() {
    Type map = Type.map(Type.of(Kind.LONG), Type.temporal(Kind.LOCAL_TIME, TimeUnit.NANOSECONDS));
    RecordSchema schema =
        RecordSchema.of(RecordSchema.Origin.DECLARED, List.of(Field.of("m", map)));
    byte[] json = "{\"m\":{\"7\":\"01:02:03.000000004\"}}".getBytes(UTF_8);
    DataRecord record = new DataRecord(schema, Demand.VALUES);
    new JsonRecordReader(record, false).read(json, 0, json.length);
    ByteBuilder bytes = new ByteBuilder();
    new AvroRecordWriter(schema).write(record.root(), bytes);

    Schema avro = AvroSchemas.toAvro(schema);
    DataRecord back =
        new DataRecord(AvroSchemas.fromAvro(avro, RecordSchema.Origin.EMBEDDED), Demand.VALUES);
    new AvroRecordReader(avro, back).read(AvroInput.of(bytes.toByteArray()));
    assertThat(TextWriter.toString(back.root())).isEqualTo(new String(json, UTF_8));
  }
}
