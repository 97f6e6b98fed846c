package dev.refract.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.engine.EngineTraits;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.RecordSchema;
import dev.refract.sort.SortFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs that add to a table, whose format, partitioning and types must hold. */
class TablesTest {
  @TempDir Path dir;

  /** Writes an input file, with apostrophes for quotes. */
  private Path put(String name, String... lines) throws IOException {
    Path file = Files.createDirectories(dir.resolve("in")).resolve(name);
    return Files.writeString(file, String.join("\n", lines).replace('\'', '"') + "\n");
  }

  private FileInput input() {
    return FileInput.from(dir + "/in");
  }

  private FileOutput append() {
    return FileOutput.to(dir + "/table/").withAppend();
  }

  private List<String> records() {
    return Runs.records(FileInput.from(dir + "/table")).stream()
        .map(json -> json.replace('"', '\''))
        .toList();
  }

  private Map<Path, FileTime> files() throws IOException {
    Map<Path, FileTime> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(dir.resolve("table"))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(file, Files.getLastModifiedTime(file));
      }
    }
    return files;
  }

  private void assertRefused(FileInput input, FileOutput output, String... words)
      throws IOException {
    Map<Path, FileTime> before = files();
    assertThatThrownBy(() -> Runs.convert(input, output)).hasMessageContainingAll(words);
    assertThat(files()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "jsonl", "csv.gz"})
  void aLaterRunTakesTheTablesFormatPartitioningAndTypes(String format) throws IOException {
    put("1.jsonl", "{'id':1,'k':'a','note':'x'}");
    Runs.convert(input(), append().withFormat(format).withPartitionBy("k"));
    put("2.csv", "k,id", "b,2", "a,3");

    assertThat(Runs.convert(input(), append()).read()).isEqualTo(2);
    assertThat(records())
        .containsExactly(
            "{'id':1,'note':'x','k':'a'}",
            "{'id':3,'note':null,'k':'a'}",
            "{'id':2,'note':null,'k':'b'}");
    assertThat(files().keySet())
        .filteredOn(file -> file.toString().endsWith("." + format))
        .hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void driftIsRefusedUntilAColumnIsAddedOnPurpose(String format) throws IOException {
    put("1.jsonl", "{'id':1,'item':{'sku':'a'}}");
    Runs.convert(input(), append().withFormat(format));

    put("2.jsonl", "{'id':1.5}");
    assertRefused(input(), append(), "2.jsonl", "id", "1.5");
    put("2.jsonl", "{'id':2,'item':{'sku':'b','size':7}}");
    assertRefused(input(), append(), "2.jsonl", "size", "--new-columns");
    put("2.jsonl", "{'id':2,'extra':true,'item':{'sku':'b','size':7}}");
    assertRefused(input(), append(), "2.jsonl", "extra", "--new-columns");

    Runs.convert(input(), append().withNewColumns());
    put("3.jsonl", "{'id':3,'extra':false,'item':{'size':8}}");
    Runs.convert(input(), append());
    assertThat(records()).hasSize(3).last().asString().contains("'extra':false", "size':8");
  }

  @Test
  void anotherFormatOrPartitioningIsRefused() throws IOException {
    put("1.jsonl", "{'id':1,'k':'a'}");
    Runs.convert(input(), append().withPartitionBy("k"));
    put("2.jsonl", "{'id':2,'k':'a'}");

    assertRefused(input(), append().withFormat("parquet"), "its format is csv");
    assertRefused(input(), append().withPartitionBy("id"), "partitioned by [k]");
    assertRefused(
        input(), append().withOptions(FormatOptions.NONE.with("separator", ";")), "--separator");
    Files.createDirectory(dir.resolve("table/_delta_log"));
    assertRefused(input(), append(), "_delta_log");
  }

  @Test
  void aTextTableKeepsItsSpelling() throws IOException {
    put("1.jsonl", "{'id':1,'day':'2024-03-01'}");
    Runs.convert(
        input().withSchema(Runs.schema("id Long", "day Date 'format':'dd.MM.yyyy'")),
        append().withOptions(FormatOptions.NONE.with("separator", ";")));
    put("2.jsonl", "{'day':'2024-03-02','id':2}");
    Runs.convert(input(), append());

    assertThat(files().keySet().stream().filter(file -> file.toString().endsWith(".csv")))
        .satisfiesExactly(
            part -> assertThat(part).hasContent("1;01.03.2024"),
            part -> assertThat(part).hasContent("2;02.03.2024"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "parquet", "avro"})
  void inputIsReadAsTheTablesTypesWhateverItLooksLike(String format) throws IOException {
    put("1.jsonl", "{'n':1,'text':'x','price':1,'at':'2024-03-01T00:00:00Z','k':'a'}");
    Runs.convert(
        input()
            .withSchema(
                Runs.schema(
                    "n Long", "text String", "price Decimal(5,2)", "at Timestamp", "k String")),
        append().withFormat(format).withPartitionBy("k"));
    put(
        "2.csv",
        "n,text,price,k",
        "007,TRUE,2.5,TRUE",
        "many,FALSE,1.5,TRUE",
        "8,TRUE,1.234,TRUE",
        "8,TRUE,1234.5,TRUE");
    FileInput lenient = input().withErrorPolicy(ErrorPolicy.CONTINUE);
    assertThat(Runs.run(ConvertFiles.of(lenient, append()).where("n > 5")).rejected()).isEqualTo(3);
    put("3.jsonl", "{'n':'9','text':1.50,'k':7}", "{'n':9,'at':1709287200,'k':7}");
    assertThat(Runs.convert(lenient, append()).rejected()).isEqualTo(1);

    assertThat(records())
        .containsExactly(
            "{'n':9,'text':'1.50','price':null,'at':null,'k':'7'}",
            "{'n':7,'text':'TRUE','price':2.50,'at':null,'k':'TRUE'}",
            "{'n':1,'text':'x','price':1.00,'at':'2024-03-01T00:00:00Z','k':'a'}");
    assertThat(Files.readAllLines(dir.resolve("table/_rejects.jsonl"))).hasSize(4);
  }

  @Test
  void aValueThatOutgrowsItsColumnIsToldHowToChangeTheType() throws IOException {
    put("1.jsonl", "{'n':1}");
    Runs.convert(input(), append().withFormat("parquet"));
    put("2.jsonl", "{'n':1.5}");

    assertRefused(input(), append(), "expected Long", "--overwrite");
    assertRefused(input().withSchema(Runs.schema("n Decimal")), append(), "keeps its types");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "jsonl"})
  void timesThatLandedAsTextStillOrderByInstant(String format) throws IOException {
    put("1.jsonl", "{'n':2,'e':{'at':'2024-03-01T09:00:00-05:00'},'at':'2024-03-01T14:00:00Z'}");
    Runs.convert(input(), append().withFormat(format).withPartitionBy("date(at) AS day"));
    put("2.jsonl", "{'n':1,'e':{'at':'2024-03-01T13:00:00Z'},'at':'2024-03-01T15:00:00+02:00'}");
    Runs.convert(input(), append());
    FileInput table = FileInput.from(dir + "/table");

    for (String field : List.of("at", "e.at")) {
      FileOutput sorted = FileOutput.to(dir + "/sorted.csv").withOverwrite();
      Runs.run(SortFiles.of(table, sorted).orderBy(field).select("n"));
      assertThat(dir.resolve("sorted.csv")).hasContent("n\n1\n2\n");
    }
    FileOutput early = FileOutput.to(dir + "/early.csv");
    Runs.run(ConvertFiles.of(table, early).where("at < '2024-03-01T13:30:00Z'").select("n"));
    assertThat(dir.resolve("early.csv")).hasContent("n\n1\n");
  }

  @Test
  void aStoredSchemaIsFittedOrNamedInTheRefusal() throws IOException {
    FileInput first =
        FileInput.from(put("1.jsonl", "{'id':1,'tags':[{'a':1,'b':'x'}]}").toString());
    Runs.convert(first, append().withFormat("parquet"));
    Path fits = put("2.jsonl", "{'tags':[{'b':'y'}],'id':2}");
    Path drifts = put("3.jsonl", "{'id':3,'tags':[{'c':true}]}");
    for (Path file : List.of(fits, drifts)) {
      Files.write(
          Path.of(file + ".avro"),
          Runs.format(FileInput.from(file.toString()), "avro", FormatOptions.NONE));
    }

    Runs.convert(FileInput.from(fits + ".avro"), append());
    assertThat(records()).last().isEqualTo("{'id':2,'tags':[{'a':null,'b':'y'}]}");
    assertRefused(FileInput.from(drifts + ".avro"), append(), "3.jsonl.avro", "tags.c");
  }

  @Test
  void anotherToolsPartitionsKeepTheirSpelling() throws IOException {
    Files.writeString(
        Files.createDirectories(dir.resolve("table/month=03")).resolve("data.csv"), "id;at\n1;x\n");
    put("1.jsonl", "{'id':2,'at':'2024-03-01'}");
    FileOutput output = append().withOptions(FormatOptions.NONE.with("separator", ";"));

    assertRefused(input(), output.withPartitionBy("month(at) AS month"), "3 is not 03");
    assertRefused(input(), append().withPartitionBy("substr(at, 6, 2) AS month"), "--separator");
    Runs.convert(input(), output.withPartitionBy("substr(at, 6, 2) AS month"));
    assertThat(records())
        .containsExactly(
            "{'id':1,'at':'x','month':'03'}", "{'id':2,'at':'2024-03-01','month':'03'}");
  }

  @Test
  void csvWithNoHeaderIsAddedToUnderItsSchema() throws IOException {
    RecordSchema schema = Runs.schema("id Long", "n Long");
    Runs.convert(
        FileInput.from(put("1.jsonl", "{'id':1,'n':2}").toString()).withSchema(schema),
        FileOutput.to(dir + "/table/"));
    FileInput second = FileInput.from(put("2.jsonl", "{'id':3,'n':4}").toString());

    assertRefused(second, append(), "--schema");
    assertThat(Runs.convert(second.withSchema(schema), append()).written()).isEqualTo(1);
  }

  @Test
  void racingRunsOnACautiousEngineLandEachFileOnce() throws IOException {
    for (int i = 0; i < 4; i++) {
      put(i + ".jsonl", "{'id':" + i + ",'k':" + i % 2 + "}");
    }
    FileOutput output = append().withFormat("parquet").withPartitionBy("k");
    List<CompletableFuture<?>> runs = new ArrayList<>();
    for (String glob : List.of("[01].jsonl", "[12].jsonl", "3.jsonl")) {
      Pipeline pipeline = Pipeline.create();
      EngineTraits.CAUTIOUS.applyTo(pipeline);
      pipeline.apply(ConvertFiles.of(FileInput.from(dir + "/in/" + glob), output));
      runs.add(CompletableFuture.runAsync(pipeline::run, task -> new Thread(task).start()));
    }
    assertThat(
            runs.stream()
                .map(run -> run.handle((done, failure) -> failure).join())
                .filter(Objects::nonNull))
        .hasSizeLessThan(3)
        .allSatisfy(failure -> assertThat(failure).hasMessageContaining("another run"));

    Runs.convert(input(), output);
    assertThat(records())
        .containsExactlyInAnyOrder(
            "{'id':0,'k':0}", "{'id':1,'k':1}", "{'id':2,'k':0}", "{'id':3,'k':1}");
  }

  @Test
  @DisabledIfSystemProperty(
      named = "refract.test.cluster",
      matches = "true",
      disabledReason = "On a cluster, one task would have to read all the input again")
  void aLandedFileIsKnownByItsContent() throws IOException {
    Path file = put("1.jsonl", "{'id':1}");
    assertThat(Runs.convert(FileInput.from(dir + "/in", file.toString()), append()).written())
        .isEqualTo(1);
    Map<Path, FileTime> before = files();
    FileTime landed = Files.getLastModifiedTime(file);

    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertThat(Runs.convert(input(), append()).read()).isZero();
    assertThat(files()).isEqualTo(before);

    Files.setLastModifiedTime(put("1.jsonl", "{'id':2}"), landed);
    assertRefused(input(), append(), "1.jsonl has changed");
  }

  @Test
  @DisabledIfSystemProperty(
      named = "refract.test.cluster",
      matches = "true",
      disabledReason = "A cluster takes no checksums, and so refuses a moved file")
  void aMovedFileDoesNotLandAgain() throws IOException {
    put("1.jsonl", "{'id':1}");
    Runs.convert(input(), append());
    Files.move(dir.resolve("in/1.jsonl"), dir.resolve("in/old.jsonl"));
    put("2.jsonl", "{'id':2}");
    assertThat(Runs.convert(input(), append()).details().skippedInputs()).isEqualTo(1);

    Path elsewhere = Files.move(dir.resolve("in"), dir.resolve("mounted"));
    assertThat(Runs.convert(FileInput.from(elsewhere.toString()), append()).read()).isZero();
    assertThat(records()).containsExactly("{'id':1}", "{'id':2}");

    Path landed = elsewhere.resolve("old.jsonl");
    Files.setLastModifiedTime(put("3.jsonl", "{'id':3}"), Files.getLastModifiedTime(landed));
    assertThat(Runs.convert(input(), append()).read()).as("same size and time").isOne();
  }

  @Test
  void aFileThatIsOnlyLikeALandedOneIsNew() throws IOException {
    Path first = put("1.jsonl", "{'id':1}");
    FileTime time = Files.getLastModifiedTime(first);
    Runs.convert(input(), append());

    Path copy = Files.setLastModifiedTime(put("copy.jsonl", "{'id':1}"), time);
    assertThat(Runs.convert(input(), append()).read()).as("while the first is there").isOne();

    Files.delete(first);
    Files.delete(copy);
    Files.setLastModifiedTime(put("longer.jsonl", "{'id':22}"), time);
    Files.setLastModifiedTime(
        put("later.jsonl", "{'id':1}"), FileTime.fromMillis(time.toMillis() + 1));
    Files.createDirectories(dir.resolve("in/id=1"));
    Files.setLastModifiedTime(put("id=1/1.jsonl", "{'id':1}"), time);
    assertThat(Runs.convert(input(), append()).read()).isEqualTo(3);
  }

  @Test
  void aMovedFileWithNoChecksumIsRefused() throws IOException {
    put("1.jsonl", "{'id':1,'k':'a'}");
    Runs.convert(input(), FileOutput.to(dir + "/table/").withPartitionBy("k"));
    Path elsewhere = Files.move(dir.resolve("in"), dir.resolve("mounted"));
    Path renamed = Files.move(elsewhere.resolve("1.jsonl"), elsewhere.resolve("old.jsonl"));
    FileInput moved = FileInput.from(elsewhere.toString());
    assertRefused(moved, append(), "mounted/old.jsonl seems to have been moved from", "in/1.jsonl");

    Files.setLastModifiedTime(renamed, FileTime.fromMillis(0));
    assertThat(Runs.convert(moved, append()).read()).isOne();
  }

  @Test
  void aDamagedMemoryIsNeverTakenForAnEmptyOne() throws IOException {
    put("1.jsonl", "{'id':1}");
    Runs.convert(input(), append());
    Path memory = dir.resolve("table/_refract_landed");
    String whole = Files.readString(memory);

    Files.writeString(memory, whole.substring(0, whole.length() - 9));
    assertRefused(input(), append(), "damaged");
    Files.writeString(memory, whole.replace("\"refract\":1", "\"refract\":2"));
    assertRefused(input(), append(), "does not know");
  }

  @Test
  void aDirectoryOfPlainPartsBecomesATable() throws IOException {
    Path first = put("1.jsonl", "{'id':1,'note':'x'}");
    Runs.convert(FileInput.from(first.toString()), FileOutput.to(dir + "/table/"));
    Runs.convert(FileInput.from(put("2.jsonl", "{'note':'y','id':2}").toString()), append());

    assertThat(records()).containsExactly("{'id':1,'note':'x'}", "{'id':2,'note':'y'}");
  }

  @Test
  void overwritingATableForgetsWhatItHeld() throws IOException {
    put("1.jsonl", "{'id':1,'k':'a'}");
    Runs.convert(input(), append().withPartitionBy("k"));
    FileInput other = FileInput.from(put("2.jsonl", "{'id':2,'k':'b'}").toString());
    Runs.convert(other, FileOutput.to(dir + "/table/").withPartitionBy("k").withOverwrite());
    assertThat(dir.resolve("table/k=a")).doesNotExist();

    assertThat(Runs.convert(input(), append().withDryRun()).written()).isEqualTo(1);
    assertThat(records()).hasSize(1);
    Runs.convert(input(), append());
    assertThat(records()).containsExactly("{'id':1,'k':'a'}", "{'id':2,'k':'b'}");
  }
}
