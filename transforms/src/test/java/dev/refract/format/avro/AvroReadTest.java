package dev.refract.format.avro;

import static dev.refract.format.avro.AvroFiles.input;
import static dev.refract.format.avro.AvroFiles.logical;
import static dev.refract.format.avro.AvroFiles.record;
import static dev.refract.format.avro.AvroFiles.records;
import static dev.refract.format.avro.AvroFiles.schema;
import static dev.refract.format.avro.AvroFiles.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FileDetails;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroReadTest {
  private static final Schema NUMBERED = schema("n 'int'", "s 'string'");

  @TempDir Path directory;

  private Path file() {
    return directory.resolve("in.avro");
  }

  private static List<GenericRecord> numbered(int count) {
    return IntStream.range(0, count).mapToObj(i -> record(NUMBERED, i, "row " + i)).toList();
  }

  private static String csv(FileInput input) throws IOException {
    return new String(Runs.format(input, "csv", FormatOptions.NONE), UTF_8);
  }

  @Test
  void aHeaderMayHoldNamesThatAvroForbids() throws IOException {
    String written = Files.readString(write(file(), schema("a_b 'int'"), 7), ISO_8859_1);
    Files.writeString(file(), written.replace("a_b", "a-b"), ISO_8859_1);
    assertThat(csv(input(file()))).isEqualTo("a-b\n7\n");
  }

  @Test
  void aLogicalTypeIsKeptInTextAndInARoundTrip() throws IOException {
    Schema schema = schema("at " + logical("long", "timestamp-micros"));
    FileInput input = input(write(file(), schema, 1_000_001L));
    assertThat(csv(input)).isEqualTo("at\n1970-01-01T00:00:01.000001Z\n");
    FileInput text =
        input(Files.writeString(directory.resolve("in.csv"), csv(input)))
            .withSchema(RecordSchema.parse(schema.toString()));
    for (FileInput source : List.of(input, text)) {
      AvroFiles.Content back = AvroFiles.read(AvroFiles.toAvro(source));
      assertThat(back.schema()).isEqualTo(schema);
      assertThat(back.records()).containsExactly(record(schema, 1_000_001L));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "int,date,-1,1969-12-31",
    "int,time-millis,3600001,01:00:00.001",
    "long,time-micros,1,00:00:00.000001",
    "long,timestamp-millis,-1,1969-12-31T23:59:59.999Z",
    "long,timestamp-nanos,1000000001,1970-01-01T00:00:01.000000001Z",
    "long,local-timestamp-millis,1,1970-01-01T00:00:00.001",
    "long,local-timestamp-micros,1,1970-01-01T00:00:00.000001",
    "long,local-timestamp-nanos,-1,1969-12-31T23:59:59.999999999",
    "long,date,5,5",
    "long,unheard-of,5,5"
  })
  void timesPrintAsIso8601(String base, String name, int count, String text) throws IOException {
    assertThat(csv(input(write(file(), schema("t " + logical(base, name)), count))))
        .isEqualTo("t\n" + text + "\n");
  }

  @Test
  void binaryLogicalTypesPrintAsWhatTheyMean() throws IOException {
    Schema schema =
        schema(
            "amount {'type':'bytes','logicalType':'decimal','precision':6,'scale':2}",
            "big " + logical("bytes", "big-decimal"),
            "id {'type':'fixed','name':'U','size':16,'logicalType':'uuid'}",
            "span {'type':'fixed','name':'D','size':12,'logicalType':'duration'}");
    HexFormat hex = HexFormat.of();
    write(
        file(),
        schema,
        ByteBuffer.wrap(hex.parseHex("fb46")),
        ByteBuffer.wrap(hex.parseHex("0404ba06")),
        new GenericData.Fixed(null, hex.parseHex("123e4567e89b12d3a456426614174000")),
        new GenericData.Fixed(null, hex.parseHex("0100000002000000ffffffff")));
    assertThat(csv(input(file())))
        .isEqualTo(
            """
            amount,big,id,span.months,span.days,span.milliseconds
            -12.10,1.210,123e4567-e89b-12d3-a456-426614174000,1,2,4294967295
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "snappy"})
  void everySplitSizeGivesTheSameRecords(String codec) throws IOException {
    FileInput input = input(write(file(), NUMBERED, codec, numbered(14)));
    List<String> whole = records(input);
    assertThat(whole).hasSize(14).endsWith("{'n':13,'s':'row 13'}");
    for (int size = 1; size < Files.size(file()); size++) {
      assertThat(records(input.withOptions(FormatOptions.NONE.with("split-size", "" + size))))
          .isEqualTo(whole);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
  void aBlockOfSeveralMegabytesIsRead(String codec) throws IOException {
    String text = "0123456789".repeat(codec.equals("bzip2") ? 110_000 : 300_000);
    write(file(), NUMBERED, codec, List.of(record(NUMBERED, 1, text)));
    assertThat(records(input(file())).equals(List.of("{'n':1,'s':'" + text + "'}"))).isTrue();
  }

  @Test
  void aFileIsKnownByItsFirstBytes() throws IOException {
    assertThat(records(input(write(directory.resolve("part-0"), NUMBERED, 1, "x"))))
        .containsExactly("{'n':1,'s':'x'}");
  }

  @Test
  void valuesThatAreNoRecordsBecomeAFieldAndKeepTheirSchema() throws IOException {
    Schema text = Schema.create(Schema.Type.STRING);
    FileInput input = input(write(file(), text, "null", List.of("a", "b")));
    assertThat(csv(input)).isEqualTo("value\na\nb\n");
    assertThat(AvroFiles.read(AvroFiles.toAvro(input)).schema()).isEqualTo(text);
  }

  @Test
  void onlyTheFieldsNeededAreDecodedBesideNativeBytes() throws IOException {
    LocalReader reader = LocalReader.of(input(write(file(), NUMBERED, 3, "x")).spec());
    List<String> seen = new ArrayList<>();
    reader.read(
        Demand.VALUES.orNative(reader.schema().encoding()).withValuesOf(List.of(1)),
        record ->
            seen.add(
                record.field(0).isAbsent()
                    + record.field(1).getString()
                    + record.nativeBytes().getString()));
    assertThat(seen).containsExactly("truex\6\2x");
  }

  @Test
  void aRecursiveSchemaSurvivesThePipeline() throws IOException {
    Schema list = schema("n 'int'", "next ['null','R']");
    write(file(), list, 1, record(list, 2, record(list, 3, null)));
    Path out = directory.resolve("out.csv");
    Runs.convert(input(file()), FileOutput.to(out.toString()));
    assertThat(out).hasContent(csv(input(file()))).content().startsWith("n,next\n1,");
  }

  @Test
  void detailsComeFromTheHeader() throws IOException {
    FileInput input = input(write(file(), NUMBERED, "zstandard", numbered(1)));
    FileDetails details =
        new AvroFormat().describe(LocalReader.of(input.spec()).files().get(0), FormatOptions.NONE);
    assertThat(details.codec()).isEqualTo("zstd");
    assertThat(details.metadata()).containsOnlyKeys("origin");
  }
}
