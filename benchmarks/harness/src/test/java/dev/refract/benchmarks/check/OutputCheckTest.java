package dev.refract.benchmarks.check;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.benchmarks.data.Dataset;
import dev.refract.benchmarks.data.Layout;
import dev.refract.benchmarks.data.Shape;
import dev.refract.benchmarks.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputCheckTest {
  /** Ten groups of ten. */
  private static final Dataset SORTED = new Dataset(Shape.PRESORTED, 100, Layout.CSV);

  private static final OutputCheck CONVERT = check("--to=csv");
  private static final OutputCheck SORT =
      check("--to=csv", "--group-by=Id", "--order-by=TimeStamp");

  @TempDir Path directory;
  private String header;
  private List<String> rows;

  @BeforeEach
  void generate() throws IOException {
    rows = new ArrayList<>(Files.readAllLines(SORTED.generate(directory)));
    header = rows.remove(0);
  }

  @Test
  void acceptsTheRecordsInAnyOrderAndAnyParts() {
    Collections.reverse(rows);
    assertThatCode(() -> CONVERT.verify(parts(33), true)).doesNotThrowAnyException();
  }

  @Test
  void refusesALostRecord() {
    rows.remove(7);
    assertWrong(CONVERT, 50, true, "found 99 records");
  }

  @Test
  void refusesOneRecordInPlaceOfAnother() {
    rows.set(7, rows.get(8));
    assertWrong(CONVERT, 50, true, "found 100 records");
  }

  @Test
  void refusesAChangedValue() {
    rows.set(7, rows.get(7).replace("https", "http"));
    assertWrong(CONVERT, 50, true, "found 100 records");
  }

  @Test
  void refusesMissingOutput() {
    assertThatThrownBy(() -> CONVERT.verify(directory.resolve("none"), true))
        .isInstanceOf(WrongOutputException.class);
  }

  @Test
  void refusesDisorderWithinAGroup() {
    Collections.swap(rows, 3, 4);
    assertWrong(SORT, 50, false, "in group 0");
  }

  @Test
  void refusesAGroupInTwoParts() {
    assertWrong(SORT, 55, false, "group 5 is in several pieces");
    assertWrong(SORT, 55, true, "group 5 follows 5");
  }

  @Test
  void holdsGroupsToAnOrderOnlyWhenAsked() {
    Collections.rotate(rows, 50);
    assertThatCode(() -> SORT.verify(parts(50), false)).doesNotThrowAnyException();
    assertWrong(SORT, 50, true, "group 0 follows 9");
  }

  private void assertWrong(OutputCheck check, int cut, boolean ascendingGroups, String message) {
    assertThatThrownBy(() -> check.verify(parts(cut), ascendingGroups))
        .isInstanceOf(WrongOutputException.class)
        .hasMessageContaining(message);
  }

  private Path parts(int cut) throws IOException {
    Path output = Files.createDirectories(directory.resolve("out"));
    write(output.resolve("part-0"), rows.subList(0, cut));
    write(output.resolve("part-1"), rows.subList(cut, rows.size()));
    return output;
  }

  private void write(Path part, List<String> lines) throws IOException {
    Files.write(part, Stream.concat(Stream.of(header), lines.stream()).toList());
  }

  private static OutputCheck check(String... arguments) {
    return new OutputCheck(
        new Job(Stream.concat(Stream.of("--output=out/"), Stream.of(arguments)).toList()),
        SORTED.records());
  }
}
