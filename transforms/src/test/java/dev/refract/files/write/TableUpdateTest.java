package dev.refract.files.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileOutput;
import dev.refract.files.job.OutputPlan;
import dev.refract.files.job.TablePlan;
import dev.refract.files.storage.ObjectStore;
import dev.refract.files.storage.Storage;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Appends and overwrites of partitions as a cluster commits them: killed at every step, retried and
 * raced. An input is words such as {@code a1}, whose letter is their partition; {@code !} is bad.
 */
class TableUpdateTest {
  private static final String IN = "store://bucket/in/";
  private static final String TABLE = "store://bucket/table/";
  private static final Storage STORE = Storage.of(TABLE);
  private static final FileOutput CREATE = FileOutput.to(TABLE).withPartitionBy("k");
  private static final FileOutput APPEND = CREATE.withAppend();
  private static final RecordSchema SCHEMA = Runs.schema("word String");
  private static final DataFormatter CSV =
      Formats.named("csv").createFormatter(SCHEMA, FormatOptions.NONE, 1);

  /** A run whose workers have written their parts, two records each. */
  private record Run(Target target, List<Part> parts, List<String> bad) {
    static Run of(FileOutput output, String glob) throws IOException {
      TablePlan table = TablePlan.of(output.spec());
      List<Storage.Entry> inputs =
          STORE.glob(IN + glob).stream().filter(table.landed().negate()).toList();
      Target target =
          table.begin(
              new OutputPlan(table.output()).resolve(true, false),
              SCHEMA,
              Runs.schema("k String").fields(),
              inputs);
      List<String> words = new ArrayList<>();
      for (Storage.Entry input : inputs) {
        words.addAll(List.of(text(input.path()).split(" ")));
      }
      List<String> good = words.stream().filter(word -> !word.startsWith("!")).sorted().toList();
      List<Part> parts = new ArrayList<>();
      for (int i = 0; i < good.size(); i += 2) {
        try (PartWriter writer = new PartWriter(target, CSV, good.size())) {
          for (String word : good.subList(i, Math.min(good.size(), i + 2))) {
            writer.startPartition(PartitionNames.directory("k", word.substring(0, 1)));
            writer.append((word + "\n").getBytes(UTF_8), 0, word.length() + 1);
          }
          parts.add(writer.finish());
        }
      }
      words.removeAll(good);
      return new Run(target, parts, words);
    }

    void publish() throws IOException {
      new Publisher(target)
          .publish(
              CSV,
              parts,
              new Rejects(
                  bad.size(), out -> out.write((String.join("\n", bad) + "\n").getBytes(UTF_8))));
    }

    void commit() throws IOException {
      publish();
      target.staging().remove();
    }

    boolean attempt() {
      try {
        publish();
        return true;
      } catch (IOException | FailedRunException e) {
        return false;
      }
    }
  }

  @BeforeEach
  void emptyTheStore() {
    ObjectStore.reset();
  }

  private static void put(String path, String text) throws IOException {
    try (var file = STORE.create(path)) {
      file.write(UTF_8.encode(text));
    }
  }

  private static String text(String path) {
    return new String(ObjectStore.BLOBS.get(path).bytes(), UTF_8);
  }

  private static List<String> partPaths() {
    return ObjectStore.BLOBS.keySet().stream()
        .filter(path -> path.startsWith(TABLE + "k="))
        .toList();
  }

  /** What another tool would read. */
  private static List<String> records() {
    return partPaths().stream().flatMap(path -> text(path).lines()).sorted().toList();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  private static void assertWhole(String expected) throws IOException {
    assertThat(records()).isEqualTo(words(expected));
    assertThat(Manifest.partSizes(TABLE).keySet().stream().map(part -> TABLE + part))
        .containsExactlyInAnyOrderElementsOf(partPaths());
  }

  /** Kills a run after so many changes, and tells whether it finished first. */
  private static boolean survives(Run run, int changes) {
    ObjectStore.CHANGES_LEFT.set(changes);
    boolean finished = run.attempt();
    ObjectStore.recover();
    return finished;
  }

  @ParameterizedTest
  @CsvSource({
    "retry, true",
    "rerun, true",
    "overtaken retry, true",
    "retry, false",
    "rerun, false"
  })
  void aKilledAppendLandsEachRecordOnce(String mending, boolean tableExists) throws IOException {
    int changes = 0;
    for (boolean finished = false; !finished; changes++) {
      ObjectStore.BLOBS.clear();
      put(IN + "1", "a1 b1 !1");
      if (tableExists) {
        Run.of(APPEND, "*").commit();
      }
      put(IN + "2", "b2 b3 b4 c2 !2");
      Run run = Run.of(APPEND, "*");
      finished = survives(run, changes);
      assertThat(records()).doesNotHaveDuplicates();
      if (STORE.stat(TABLE + Manifest.NAME).isPresent()) {
        assertWhole(records().size() == 2 ? "a1 b1" : "a1 b1 b2 b3 b4 c2");
      }

      put(IN + "3", "a3 d3");
      if (mending.equals("overtaken retry")) {
        Run.of(APPEND, "3").commit();
      }
      if (mending.endsWith("retry")) {
        run.commit();
      }
      ObjectStore.advance(Duration.ofDays(2));
      Run.of(APPEND, "*").commit();

      assertWhole("a1 a3 b1 b2 b3 b4 c2 d3");
      assertThat(text(TABLE + "_rejects.jsonl")).isEqualTo("!1\n!2\n");
      assertThat(Run.of(APPEND, "*").parts()).isEmpty();
    }
    assertThat(changes).isGreaterThan(10);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKilledOverwriteOfPartitionsIsFinishedOrNeverBegun(boolean runsAgain) throws IOException {
    FileOutput overwrite = CREATE.withOverwritePartitions();
    int changes = 0;
    for (boolean finished = false; !finished; changes++) {
      ObjectStore.BLOBS.clear();
      put(IN + "1", "a1 b1 c1");
      put(IN + "2", "b2");
      put(IN + "fix", "b9 c9 d9");
      put(IN + "3", "e3");
      Run.of(CREATE, "1").commit();
      Run.of(APPEND, "[12]").commit();
      Run run = Run.of(overwrite, "fix");
      finished = survives(run, changes);
      boolean begun = run.target().staging().hasBegunPublishing();

      if (runsAgain) {
        Run.of(overwrite, "fix").commit();
      }
      ObjectStore.advance(Duration.ofDays(2));
      Run.of(APPEND, "?").commit();

      assertWhole(begun || runsAgain ? "a1 b9 c9 d9 e3" : "a1 b1 b2 c1 e3");
      assertThat(ObjectStore.BLOBS.keySet()).noneMatch(path -> path.contains(".refract-"));
    }
    assertThat(changes).isGreaterThan(10);
  }

  @Test
  void anotherModeAfterAKillNeverMixesOrLosesOutput() throws IOException {
    for (int changes = 0; changes < 20; changes++) {
      ObjectStore.BLOBS.clear();
      put(IN + "1", "a1 b1");
      put(IN + "2", "b2 c2");
      put(IN + "3", "d3");
      Run.of(APPEND, "1").commit();
      survives(Run.of(APPEND, "2"), changes);
      assertThatThrownBy(() -> Run.of(CREATE, "3")).hasMessageContaining("exists");

      survives(Run.of(CREATE.withOverwrite(), "3"), changes);
      if (STORE.stat(TABLE + Manifest.NAME).isEmpty()) {
        assertThatThrownBy(() -> Run.of(APPEND, "*")).hasMessageContaining("run that job again");
        Run.of(CREATE.withOverwrite(), "3").commit();
      }
      Run.of(APPEND, "*").commit();
      assertWhole("a1 b1 b2 c2 d3");
    }
  }

  @RepeatedTest(3)
  void racingAppendsOfDifferentFilesBothLand() throws IOException {
    put(IN + "1", "a1 b1 !1");
    put(IN + "2", "b2 c2 !2");

    assertThat(together(Run.of(APPEND, "1"), Run.of(APPEND, "2"))).containsOnly(true);
    assertWhole("a1 b1 b2 c2");
    assertThat(text(TABLE + "_rejects.jsonl").lines()).containsExactlyInAnyOrder("!1", "!2");
    assertThat(Run.of(APPEND, "*").parts()).isEmpty();
  }

  @RepeatedTest(3)
  void racingAppendsOfOneFileLandItOnce() throws IOException {
    put(IN + "1", "a1 b1");
    Run early = Run.of(APPEND, "*");
    put(IN + "2", "b2 c2");

    assertThat(together(early, Run.of(APPEND, "*"))).containsExactlyInAnyOrder(true, false);
    Run.of(APPEND, "*").commit();
    assertWhole("a1 b1 b2 c2");
  }

  @Test
  void theLoserOfARaceIsToldTheFile() throws IOException {
    put(IN + "1", "a1");
    Run slow = Run.of(APPEND, "*");
    Run.of(APPEND, "*").commit();

    assertThatThrownBy(slow::publish).hasMessageContaining("another run landed " + IN + "1");
  }

  @Test
  void nothingNewChangesNothingAndAChangedFileIsAnError() throws IOException {
    put(IN + "1", "a1");
    Run.of(APPEND, "*").commit();
    Map<String, ObjectStore.Blob> before = Map.copyOf(ObjectStore.BLOBS);
    Run.of(APPEND, "*").commit();
    assertThat(ObjectStore.BLOBS).isEqualTo(before);

    put(IN + "1", "a2");
    assertThatThrownBy(() -> Run.of(APPEND, "*")).hasMessageContaining(IN + "1 has changed");
  }

  @Test
  void aPartitionThatSpansTasksIsOneFileInOrder() throws IOException {
    put(IN + "1", "a1 b1 b2 b3 b4 b5 c1");
    Run.of(CREATE, "*").commit();

    assertThat(partPaths())
        .containsExactly(
            Stream.of("a", "b", "c")
                .map(k -> TABLE + "k=" + k + "/part-00000.csv")
                .toArray(String[]::new));
    assertThat(text(TABLE + "k=b/part-00000.csv")).isEqualTo("b1\nb2\nb3\nb4\nb5\n");
  }

  @Test
  void aPartitionThatWasRemovedByHandLeavesTheManifestWhenItComesBack() throws IOException {
    put(IN + "1", "a1 b1");
    Run.of(APPEND, "*").commit();
    STORE.delete(TABLE + "k=b");
    put(IN + "2", "b2");
    Run.of(APPEND, "*").commit();

    assertWhole("a1 b2");
  }

  @Test
  void aPartitionIsReplacedHoweverAnotherToolEscapedIt() throws IOException {
    put(TABLE + "k=%61/data_0.csv", "1\n");
    put(TABLE + "k=b/data_0.csv", "2\n");
    put(IN + "1", "a1");
    Run.of(CREATE.withOverwritePartitions(), "*").commit();

    assertThat(records()).containsExactly("2", "a1");
  }

  @Test
  void theCommitLooksUpNoPartByItself() throws IOException {
    Target target = new OutputPlan(FileOutput.to(TABLE).spec()).resolve(false, false);
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      try (PartWriter writer = new PartWriter(target, CSV, 200)) {
        writer.append(new byte[] {'\n'}, 0, 1);
        parts.add(writer.finish());
      }
    }
    ObjectStore.LOOKUPS.set(0);
    new Run(target, parts, List.of()).commit();

    assertThat(Manifest.partSizes(TABLE)).hasSize(200);
    assertThat(ObjectStore.LOOKUPS).hasValueLessThan(40);
  }

  private static List<Boolean> together(Run first, Run second) {
    CompletableFuture<Boolean> other =
        CompletableFuture.supplyAsync(second::attempt, task -> new Thread(task).start());
    return List.of(first.attempt(), other.join());
  }
}
