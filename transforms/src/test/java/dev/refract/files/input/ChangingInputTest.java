package dev.refract.files.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.files.job.LocalReader;
import dev.refract.schemas.Demand;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangingInputTest {
  private static final String ROWS = "id,amount\n" + "1,123456\n".repeat(1000);
  private static final List<IOConsumer<Path>> CHANGES =
      List.of(
          file -> Files.move(Files.copy(file, file.resolveSibling("new")), file, REPLACE_EXISTING),
          file -> Files.writeString(file, ""),
          file -> Files.write(file, Files.readAllBytes(file)),
          file -> Files.writeString(file, ROWS.replace('1', '2').repeat(9)),
          Files::delete);

  private Tree tree;

  @BeforeEach
  void start(@TempDir Path dir) {
    tree = new Tree(dir);
  }

  private LocalReader plan(String name, byte[] content) throws IOException {
    Files.setLastModifiedTime(tree.write(name, content), FileTime.fromMillis(0));
    return LocalReader.of(tree.input(name).spec());
  }

  /** Counts the records, and changes the file when the first of them arrives. */
  private int readWhile(LocalReader reader, IOConsumer<Path> change) {
    AtomicInteger count = new AtomicInteger();
    reader.read(
        Demand.VALUES,
        record -> {
          if (count.getAndIncrement() == 0) {
            Uncheck.accept(change, Path.of(reader.files().get(0).path()));
          }
        });
    return count.get();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "json", "avro", "parquet", "seq"})
  void aChangeBetweenThePassesOrDuringOneFailsTheRun(String format) throws IOException {
    tree.write("rows.csv", ROWS);
    byte[] content = tree.formatted("rows.csv", format);
    String name = "in." + format;
    for (IOConsumer<Path> change : CHANGES) {
      LocalReader before = plan(name, content);
      change.accept(Path.of(tree.path(name)));
      assertFails(name, () -> readWhile(before, file -> {}));
      LocalReader during = plan(name, content);
      assertFails(name, () -> readWhile(during, change));
    }
  }

  private static void assertFails(String name, Runnable read) {
    assertThatThrownBy(read::run)
        .isInstanceOf(FailedRunException.class)
        .hasMessageContaining(name)
        .hasMessageFindingMatch("while it was read|is not there");
  }

  @Test
  void aGrowingLogIsReadAsItWasListed() throws IOException {
    LocalReader reader = plan("in.csv", ROWS.getBytes(UTF_8));
    Files.writeString(Path.of(tree.path("in.csv")), "2,not a number\n", APPEND);
    assertThat(readWhile(reader, file -> Files.writeString(file, "3,4\n", APPEND))).isEqualTo(1000);
  }

  @Test
  void aLineThatWasStillBeingWrittenFailsTheRun() throws IOException {
    LocalReader reader = plan("in.csv", (ROWS + "2,12").getBytes(UTF_8));
    assertFails("in.csv", () -> readWhile(reader, file -> Files.writeString(file, "34\n", APPEND)));
  }
}
