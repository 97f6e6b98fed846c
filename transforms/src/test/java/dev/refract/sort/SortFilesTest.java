package dev.refract.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.SchemaFiles;
import dev.refract.files.Summary;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.file.SchemaPrinter;
import dev.refract.sort.shuffle.Tuning;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortFilesTest {

  private static final RecordSchema PAIRS = Runs.schema("g Long", "t Long");

  private Sorts sorts;

  @BeforeEach
  void useDirectory(@TempDir Path dir) {
    sorts = new Sorts(dir);
  }

  @Test
  void ordersNumbersByValueNotByBytes() throws IOException {
    FileInput input = sorts.input("in.csv", List.of("g,t", "a,3", "a,-2", "a,300", "a,0"));
    sorts.start(
        List.of(
            SortFiles.of(input, sorts.output("up.csv")).groupBy("g").orderBy("t"),
            SortFiles.of(input, sorts.output("down.csv")).groupBy("g").orderBy("t:desc")));
    assertThat(sorts.lines("up.csv")).containsExactly("g,t", "a,-2", "a,0", "a,3", "a,300");
    assertThat(sorts.lines("down.csv")).containsExactly("g,t", "a,300", "a,3", "a,0", "a,-2");
  }

  @Test
  void thePrintedSchemaKeepsTheOrderAndTheTextOfTimes(@TempDir Path directory) throws IOException {
    List<String> times = List.of("2024-03-01T11:30:00+02:00", "2024-03-01T10:00:00Z");
    FileInput csv = sorts.input("in.csv", List.of("t", times.get(1), times.get(0)));
    String printed = SchemaPrinter.toJson(LocalReader.of(csv.spec()).schema());
    Path schema = Files.writeString(directory.resolve("schema.json"), printed);
    Runs.run(
        SortFiles.of(csv.withSchema(SchemaFiles.read(schema.toString())), sorts.output("out.csv"))
            .orderBy("t"));
    assertThat(sorts.lines("out.csv").subList(1, 3)).isEqualTo(times);

    FileInput later =
        sorts
            .input("later.csv", List.of("t", "N/A"))
            .withSchema(SchemaFiles.read(schema.toString()));
    assertThatThrownBy(() -> Runs.run(SortFiles.of(later, sorts.output("none.csv")).orderBy("t")))
        .hasMessageContainingAll("line 2, field t: found \"N/A\"", "order by t:text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"N/A\n2024-03-01T10:00:00Z", "2024-03-01\nN/A\n2024-03-02"})
  void refusesToOrderTimesAmongOtherText(String cells) throws IOException {
    FileInput csv = sorts.input("in.csv", List.of("t", cells));
    assertThatThrownBy(() -> Runs.run(SortFiles.of(csv, sorts.output("out.csv")).orderBy("t")))
        .hasMessageContaining("holds times and other text, such as \"N/A\"");
    assertThat(Runs.run(SortFiles.of(csv, sorts.output("text.csv")).orderBy("t:text")).rejected())
        .isZero();
  }

  @Test
  void ordersIsoTimesByInstantWithNoSchema() throws IOException {
    List<String> times =
        List.of("2024-03-01T11:30:00+02:00", "2024-03-01T10:00:00Z", "2024-03-01T10:00:00.5Z");
    List<String> mixedUp = List.of(times.get(2), times.get(0), times.get(1));
    FileInput json =
        sorts.input("in.jsonl", mixedUp.stream().map(t -> "{\"t\":\"" + t + "\"}").toList());
    FileInput csv = sorts.input("in.csv", List.of("t", String.join("\n", mixedUp)));
    sorts.start(
        List.of(
            SortFiles.of(json, sorts.output("json.csv")).orderBy("t"),
            SortFiles.of(csv, sorts.output("csv.csv")).orderBy("t"),
            SortFiles.of(csv, sorts.output("text.csv")).orderBy("t:text")));
    assertThat(sorts.lines("json.csv").subList(1, 4)).isEqualTo(times);
    assertThat(sorts.lines("csv.csv").subList(1, 4)).isEqualTo(times);
    assertThat(sorts.lines("text.csv"))
        .containsExactly("t", times.get(2), times.get(1), times.get(0));
  }

  @Test
  void givesEachColumnItsOwnOrder() throws IOException {
    FileInput input = sorts.input("in.csv", List.of("g,t", "b,9", "b,10", "aa,1", "b,"));
    sorts.run(SortFiles.of(input, sorts.output("out.csv")).orderBy("g,t:desc"));
    assertThat(sorts.lines("out.csv")).containsExactly("g,t", "aa,1", "b,10", "b,9", "b,");
  }

  @Test
  void theOrderHoldsInTheFilesThemselves() throws IOException {
    List<String> sorted = pairs(3000, i -> i / 1000);
    List<String> shuffled = new ArrayList<>(sorted);
    Collections.shuffle(shuffled, new Random(1));
    FileInput input = sorts.input("in.jsonl", shuffled);
    sorts.run(
        SortFiles.of(input, shards("out/", 2)).groupBy("g").orderBy("t").withTuning(Sorts.TINY));
    List<List<String>> parts = sorts.parts("out");
    assertThat(parts).extracting(List::size).containsExactlyInAnyOrder(1000, 2000);
    assertThat(parts.stream().flatMap(List::stream).toList()).isEqualTo(sorted);
  }

  @Test
  void sortedInputFillsItsShardsEvenlyEvenAsOneGzipFile() throws IOException {
    FileInput plain = sorts.input("in.jsonl", pairs(6000, i -> i / 3)).withSchema(PAIRS);
    Path gzip = sorts.dir().resolve("in.jsonl.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip))) {
      Files.copy(sorts.dir().resolve("in.jsonl"), out);
    }
    Tuning small = new Tuning(64 << 10, 2 << 10, 4 << 10, false);
    sorts.start(
        List.of(
            SortFiles.of(plain, shards("one range/", 5)).groupBy("g").orderBy("t"),
            SortFiles.of(splitAt("20k", plain), shards("splits/", 5))
                .groupBy("g")
                .orderBy("t")
                .withTuning(small),
            SortFiles.of(FileInput.from(gzip.toString()), shards("gzip/", 5))
                .groupBy("g")
                .orderBy("t")
                .withTuning(small)));
    for (String output : List.of("one range", "splits", "gzip")) {
      assertThat(sorts.parts(output))
          .hasSize(5)
          .allSatisfy(part -> assertThat(part).hasSizeBetween(1080, 1320));
    }
  }

  @Test
  void thePartsDependOnNeitherTheHeapNorTheRunner() throws IOException {
    FileInput input =
        splitAt("30k", sorts.input("in.jsonl", pairs(5000, i -> i * 7919 % 500))).withSchema(PAIRS);
    sorts.start(
        List.of(
            SortFiles.of(input, sorts.output("laptop/"))
                .groupBy("g")
                .orderBy("t")
                .withTuning(new Tuning(1 << 20, 32 << 10, 8 << 10, false)),
            SortFiles.of(input, sorts.output("cluster/"))
                .groupBy("g")
                .orderBy("t")
                .withTuning(new Tuning(20 << 10, 32 << 10, 4 << 10, true))));
    assertThat(sorts.parts("laptop")).hasSizeGreaterThan(2).isEqualTo(sorts.parts("cluster"));
    assertThat(sorts.temporary()).isEmptyDirectory();
  }

  @Test
  void emptyInputGivesAnEmptyFile() throws IOException {
    FileInput input = sorts.input("in.jsonl", List.of());
    assertThat(
            sorts
                .run(SortFiles.of(input, sorts.output("out.json")).groupBy("g").orderBy("t"))
                .read())
        .isZero();
    assertThat(sorts.lines("out.json")).containsExactly("[]");
  }

  @Test
  void badRecordsAreRejectedWithTheirLines() throws IOException {
    List<String> lines = new ArrayList<>(pairs(600, i -> -i));
    lines.set(499, "{\"g\":\"x\"}");
    FileInput input = splitAt("4k", sorts.input("in.jsonl", lines)).withSchema(PAIRS);
    assertThatThrownBy(
            () -> sorts.run(SortFiles.of(input, sorts.output("out.csv")).groupBy("g").orderBy("t")))
        .hasMessageContaining("in.jsonl, line 500, field g");
    assertThat(sorts.dir().resolve("out.csv")).doesNotExist();

    FileInput lenient = input.withErrorPolicy(ErrorPolicy.CONTINUE);
    assertThat(sorts.run(SortFiles.of(lenient, sorts.output("out.csv")).groupBy("g").orderBy("t")))
        .isEqualTo(new Summary(600, 599, 1, 0, 0));
    assertThat(sorts.lines("out.csv")).hasSize(599).startsWith("-599,599").endsWith("0,0");
    assertThat(sorts.lines("out.csv.rejects.jsonl"))
        .singleElement()
        .asString()
        .contains("\"line\":500");
  }

  @Test
  void avroKeepsItsSchemaMetadataAndValues() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type":"record","name":"Reading","doc":"kept","fields":[
                  {"name":"station","type":"string"},
                  {"name":"extra","type":{"type":"map","values":["null","double"]}},
                  {"name":"time","type":{"type":"long","logicalType":"timestamp-micros"}}]}""");
    List<GenericRecord> records = new ArrayList<>();
    Path in = sorts.dir().resolve("in.avro");
    try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.setMeta("origin", "roof").create(schema, in.toFile());
      for (int i = 0; i < 500; i++) {
        GenericRecord record = new GenericData.Record(schema);
        record.put("station", "s" + i % 7);
        record.put("extra", Map.of(new org.apache.avro.util.Utf8("i"), i / 3.0));
        record.put("time", i * 7919L % 500 - 250);
        records.add(record);
        out.append(record);
      }
    }
    sorts.run(
        SortFiles.of(FileInput.from(in.toString()), sorts.output("out.avro"))
            .groupBy("station")
            .orderBy("time:desc")
            .withTuning(Sorts.TINY));

    records.sort(
        Comparator.comparing((GenericRecord record) -> record.get("station").toString())
            .thenComparing(record -> -(Long) record.get("time")));
    try (DataFileReader<GenericRecord> out =
        new DataFileReader<>(
            sorts.dir().resolve("out.avro").toFile(), new GenericDatumReader<>())) {
      assertThat(out.getSchema().toString()).isEqualTo(schema.toString());
      assertThat(out.getMetaString("origin")).isEqualTo("roof");
      List<GenericRecord> written = new ArrayList<>();
      out.forEach(written::add);
      assertThat(written).isEqualTo(records);
    }
  }

  @Test
  void saysWhatToTryWhenItCannotSpill() throws IOException {
    Files.writeString(sorts.temporary(), "in the way");
    FileInput input = sorts.input("in.jsonl", pairs(3, i -> i)).withSchema(PAIRS);
    assertThatThrownBy(
            () -> sorts.run(SortFiles.of(input, sorts.output("out.csv")).groupBy("g").orderBy("t")))
        .isInstanceOf(FailedRunException.class)
        .hasMessageContainingAll("is a file, not a directory", "--tempLocation");
  }

  private FileOutput shards(String name, int count) {
    return sorts.output(name).withFormat("jsonl").withShards(count);
  }

  private static FileInput splitAt(String size, FileInput input) {
    return input.withOptions(FormatOptions.NONE.with("split-size", size));
  }

  static List<String> pairs(int count, java.util.function.IntUnaryOperator group) {
    return IntStream.range(0, count)
        .mapToObj(i -> "{\"g\":" + group.applyAsInt(i) + ",\"t\":" + i + "}")
        .toList();
  }
}
