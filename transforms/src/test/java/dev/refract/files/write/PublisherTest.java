package dev.refract.files.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.job.OutputPlan;
import dev.refract.files.storage.ObjectStore;
import dev.refract.files.storage.Storage;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commit as a cluster runs it: killed at every point, retried, doubled and raced. */
class PublisherTest {
  private static final String OUT = "store://bucket/out/";
  private static final DataFormatter CSV =
      Formats.named("csv").createFormatter(Runs.schema("text String"), FormatOptions.NONE, 1);

  /** A run whose workers have written their parts, each one line. */
  private record Run(Target target, List<Part> parts, String text) {
    static Run of(String label, int count, String path, int shards) throws IOException {
      FileOutput output = FileOutput.to(path).withOverwrite();
      Target target =
          new OutputPlan((shards > 0 ? output.withShards(shards) : output).spec())
              .resolve(false, false);
      List<Part> parts = new ArrayList<>();
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < count; i++) {
        String line = label + i + "\n";
        try (PartWriter writer = new PartWriter(target, CSV, count)) {
          writer.append(line.getBytes(UTF_8), 0, line.length());
          parts.add(writer.finish());
        }
        text.append(line);
      }
      return new Run(target, parts, text.toString());
    }

    void publish() throws IOException {
      new Publisher(target).publish(CSV, parts, Rejects.NONE);
    }

    Run commit() throws IOException {
      publish();
      target.staging().remove();
      return this;
    }

    boolean attempt(boolean cleansUp) {
      try {
        publish();
        if (cleansUp) {
          target.staging().remove();
        }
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

  /** What a reader would take for the whole output, if anything. */
  private static Optional<String> visible(String path) {
    return ObjectStore.BLOBS.containsKey(path.equals(OUT) ? OUT + Manifest.NAME : path)
        ? Optional.of(
            ObjectStore.BLOBS.entrySet().stream()
                .filter(blob -> blob.getKey().matches(OUT + "[a-z].*"))
                .map(blob -> new String(blob.getValue().bytes(), UTF_8))
                .collect(Collectors.joining()))
        : Optional.empty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', 0, true",
    "'', 2, true",
    "one.csv, 0, true",
    "'', 0, false",
    "'', 2, false",
    "one.csv, 0, false"
  })
  void aKillAtAnyPointShowsNoMixAndIsMended(String name, int shards, boolean byRetry)
      throws IOException {
    String path = OUT + name;
    boolean finished = false;
    int changes = 0;
    for (; !finished; changes++) {
      ObjectStore.BLOBS.clear();
      Run old = Run.of("old", 5, path, 0).commit();
      Run run = Run.of("new", 3, path, shards);
      ObjectStore.CHANGES_LEFT.set(changes);
      finished = run.attempt(false);
      ObjectStore.recover();
      visible(path)
          .ifPresentOrElse(
              text -> assertThat(text).isIn(old.text(), run.text()),
              () -> assertThat(name).isEmpty());

      Run mending = (byRetry ? run : Run.of("rerun", 2, path, shards)).commit();
      assertThat(visible(path)).as("killed after %d changes", changes).contains(mending.text());
      assertThat(ObjectStore.BLOBS.keySet()).noneMatch(key -> key.contains(".refract-"));
    }
    assertThat(changes).isGreaterThan(5);
  }

  @RepeatedTest(4)
  void twoAttemptsAtOneCommitPublishItOnce() throws IOException {
    Run.of("old", 5, OUT, 0).commit();
    Run run = Run.of("new", 6, OUT, 3);

    assertThat(together(run, run)).contains(true);
    assertThat(visible(OUT)).contains(run.text());
  }

  @RepeatedTest(4)
  void twoRunsNeverMixTheirParts() throws IOException {
    List<Run> runs = List.of(Run.of("a", 6, OUT, 0), Run.of("b", 3, OUT, 0));
    List<Boolean> succeeded = together(runs.get(0), runs.get(1));

    assertThat(succeeded).containsExactlyInAnyOrder(true, false);
    assertThat(visible(OUT)).contains(runs.get(succeeded.indexOf(true)).text());
  }

  @Test
  void aFailedRunIsDiscardedOnlyUntilItBeginsToPublish() throws IOException {
    Run.of("early", 2, OUT, 0).target().staging().discard();
    assertThat(ObjectStore.BLOBS).isEmpty();

    Run late = Run.of("late", 2, OUT, 0);
    for (int changes = 0; !late.target().staging().hasBegunPublishing(); changes++) {
      ObjectStore.CHANGES_LEFT.set(changes);
      late.attempt(false);
      ObjectStore.recover();
    }
    late.target().staging().discard();
    late.commit();
    assertThat(visible(OUT)).contains(late.text());
  }

  @Test
  void aPipelineReadsAndWritesAnObjectStore() throws IOException {
    try (var file = Storage.of(OUT).create("store://bucket/in/day/a.jsonl")) {
      file.write(UTF_8.encode("{\"n\":1}\n{\"n\":2}\n"));
    }
    Storage.of(OUT).create("store://bucket/in/_notes").close();
    Runs.convert(FileInput.from("store://bucket/in"), FileOutput.to(OUT));

    assertThat(visible(OUT)).contains("n\n1\n2\n");
  }

  private static List<Boolean> together(Run first, Run second) {
    CompletableFuture<Boolean> other =
        CompletableFuture.supplyAsync(() -> second.attempt(true), task -> new Thread(task).start());
    return List.of(first.attempt(true), other.join());
  }
}
