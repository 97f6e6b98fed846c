package dev.refract.files.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileOutput;
import dev.refract.files.job.MatchFiles;
import dev.refract.files.job.MatchedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of a directory's files are input, and which directories are refused. */
class DirectoriesTest {
  private static final String ONE = "{\"n\":1}\n";

  private Tree tree;

  @BeforeEach
  void start(@TempDir Path dir) {
    tree = new Tree(dir);
  }

  private void assertRefused(String message, String... inputs) {
    for (String input : inputs) {
      assertThatThrownBy(() -> tree.records(input.split(" ")), "%s", input)
          .hasMessageContaining(message);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000.json, a=1, Delta",
    ".hoodie/hoodie.properties, a=1, Hudi",
    "_x, a=1/delta_0000002_0000002_0000, Hive",
    "metadata/v1.metadata.json, data/a=1, Iceberg"
  })
  void aTableWithALogIsRefusedHoweverItIsNamed(String log, String partition, String name)
      throws IOException {
    String directory = "lake/t/" + partition;
    tree.write(directory + "/x.jsonl", ONE);
    tree.write(directory + "/y.jsonl", ONE);
    tree.write("lake/t/" + log, "{}");
    assertRefused(
        name,
        "lake",
        "lake/t",
        "lake/*",
        "lake/t/**/*.jsonl",
        directory,
        directory + "/x.jsonl " + directory + "/y.jsonl");
    assertThat(tree.records(directory + "/x.jsonl")).hasSize(1);
  }

  @Test
  void aMapFileIsItsData() throws IOException {
    try (MapFile.Writer writer =
        new BloomMapFile.Writer(
            new Configuration(),
            new org.apache.hadoop.fs.Path(tree.path("m/part-r-00000")),
            MapFile.Writer.keyClass(LongWritable.class),
            MapFile.Writer.valueClass(Text.class))) {
      writer.append(new LongWritable(7), new Text("x"));
    }
    for (String input : List.of("m", "m/*/*", "m/part-r-00000/data m/part-r-00000/index")) {
      assertThat(tree.records(input.split(" "))).containsExactly("{'key':7,'value':'x'}");
    }
    tree.write("site/data", ONE);
    tree.write("site/index", ONE);
    assertThat(tree.records("site")).hasSize(2);
  }

  @Test
  void aMissingOrResizedPartIsRefused() throws IOException {
    tree.write("in.jsonl", ONE.repeat(6));
    Runs.convert(
        tree.input("in.jsonl"), FileOutput.to(tree.path("m/")).withFormat("jsonl").withShards(3));
    tree.write("m/_rejects.jsonl", "{\"error\":\"bad-value\"}\n");
    String expanded = "m/_SUCCESS m/_rejects.jsonl m/part-00000.jsonl m/part-00002.jsonl";
    assertThat(tree.records(expanded.split(" "))).hasSize(4).containsOnly("{'n':1}");
    String[] inputs = {"m", "m/*", "*/*.jsonl", expanded, "m/part-00000.jsonl m/part-00002.jsonl"};
    Path part = tree.write("m/part-00001.jsonl", ONE);
    assertRefused("part-00001.jsonl has 8 bytes, but _SUCCESS lists 16", inputs);
    Files.delete(part);
    assertRefused("part-00001.jsonl is missing", inputs);
    assertThat(tree.records("m/part-00000.jsonl")).hasSize(2);
  }

  @Test
  void aWholePartitionMayBeRemovedButNotAPartOfOne() throws IOException {
    StringBuilder parts = new StringBuilder();
    for (String part : List.of("a=1/p0", "a=1/p1", "a=2/p0", "a=3/p0")) {
      tree.write("t/" + part + ".jsonl", ONE);
      parts.append(",{\"name\":\"" + part + ".jsonl\",\"records\":1,\"bytes\":8}");
    }
    tree.write("t/_SUCCESS", "{\"refract\":1,\"parts\":[" + parts.substring(1) + "]}");
    for (String removed : List.of("t/a=2/p0.jsonl", "t/a=3/p0.jsonl", "t/a=3")) {
      Files.delete(Path.of(tree.path(removed)));
    }
    assertThat(tree.records("t")).hasSize(2);
    Files.delete(Path.of(tree.path("t/a=1/p1.jsonl")));
    assertRefused("a=1/p1.jsonl is missing", "t", "t/a=1", "t/*", "t/*/*.jsonl");
  }

  @Test
  void emptyFilesAmongOthersArePassedOverButABrokenLinkIsNot() throws IOException {
    tree.write("in.jsonl", ONE);
    tree.write("t/000000_0", tree.formatted("in.jsonl", "parquet"));
    tree.write("t/000001_0", "");
    tree.write("t/000002_0.parquet", "");
    assertThat(tree.records("t")).containsExactly("{'n':1}");
    assertRefused("000002_0.parquet", "t/000002_0.parquet");
    Files.createSymbolicLink(Path.of(tree.path("t/000003_0")), Path.of("gone"));
    assertRefused("000003_0 is not there", "t");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPipeIsRefused() throws Exception {
    tree.write("d/a.jsonl", ONE);
    assertThat(new ProcessBuilder("mkfifo", tree.path("d/p")).start().waitFor()).isZero();
    assertRefused("d/p is a pipe", "d", "d/*", "d/p");
  }

  @Test
  void aRunLeavesItsOwnOutputOutOfDirectoriesAndGlobs() throws IOException {
    for (String name : List.of("a", "all", "all.jsonl.rejects", "bad", "out/part-00000")) {
      tree.write("in/" + name + ".jsonl", ONE);
    }
    Files.createSymbolicLink(Path.of(tree.path("link")), Path.of("in"));
    FileOutput file =
        FileOutput.to(tree.path("in/all.jsonl")).withRejects(tree.path("in/bad.jsonl"));
    for (String input : List.of("in", "in/*", "in/**/*.jsonl", "link")) {
      assertThat(tree.names(MatchFiles.of(tree.input(input).spec()).withOutput(file.spec())))
          .map(name -> name.substring(name.indexOf('/')))
          .containsExactly("/a.jsonl", "/out/part-00000.jsonl");
      assertThat(
              tree.names(
                  MatchFiles.of(tree.input(input).spec())
                      .withOutput(FileOutput.to(tree.path("in/out/")).spec())))
          .hasSize(4)
          .noneMatch(name -> name.contains("part"));
    }
    assertThat(
            tree.names(
                MatchFiles.of(tree.input("in").withExcluded(tree.path("in/a.jsonl")).spec())))
        .hasSize(4)
        .doesNotContain("in/a.jsonl");
    assertThatThrownBy(
            () ->
                MatchFiles.of(tree.input("in/a.jsonl", "in/all.jsonl").spec())
                    .withOutput(file.spec())
                    .match())
        .hasMessageContaining("quote the wildcard");
  }

  @Test
  void anOutputMayBeRewrittenInPlaceButNotAppendedToItself() throws IOException {
    tree.write("t/part-00000.jsonl", ONE);
    for (String input : List.of("t", "t/*", "t/part-00000.jsonl")) {
      MatchFiles inPlace =
          MatchFiles.of(tree.input(input).spec()).withOutput(FileOutput.to(tree.path("t/")).spec());
      assertThat(tree.names(inPlace)).containsExactly("t/part-00000.jsonl");
      assertThatThrownBy(() -> inPlace.withSkipped(() -> file -> false).match())
          .hasMessageContaining("own output");
    }
  }

  @Test
  void skippedFilesAreCountedAndNotOpened() throws IOException {
    tree.write("in/landed.zip", "not a zip");
    tree.write("in/new.jsonl", ONE);
    MatchedFiles matched =
        MatchFiles.of(tree.input("in").spec())
            .withSkipped(() -> file -> file.name().startsWith("landed"))
            .match();
    assertThat(matched.skipped()).isEqualTo(1);
    assertThat(matched.files()).map(InputFile::name).containsExactly(tree.path("in/new.jsonl"));
  }
}
