package dev.refract.files.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileOutput;
import dev.refract.files.job.OutputPlan;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlyJoinTest {
  private static final int PARTS = 40;
  private static final DataFormatter JSON_ARRAY =
      Formats.named("json").createFormatter(Runs.schema("n Long"), FormatOptions.NONE, 1);

  @TempDir Path directory;
  private Target target;

  @BeforeEach
  void plan() {
    target =
        new OutputPlan(FileOutput.to(directory.resolve("out.json").toString()).spec())
            .resolve(false, true);
  }

  @RepeatedTest(5)
  void partsThatEndInAnyOrderAreJoinedInTheirOwn(RepetitionInfo run) throws IOException {
    List<Integer> order = new ArrayList<>(IntStream.range(0, PARTS).boxed().toList());
    Collections.shuffle(order, new Random(run.getCurrentRepetition()));
    Part[] parts = new Part[PARTS];
    order.parallelStream().forEach(index -> parts[index] = write(index));

    assertThat(target.staging().files().keySet()).noneMatch(name -> name.startsWith("part"));
    new Publisher(target).publish(JSON_ARRAY, List.of(parts), Rejects.NONE);
    target.staging().remove();

    assertThat(Files.readString(directory.resolve("out.json")).replaceAll("\\s", ""))
        .isEqualTo(
            IntStream.range(0, PARTS)
                .filter(EarlyJoinTest::hasRecord)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(",", "[", "]")));
  }

  @Test
  void aMissingPartIsNotPublishedOver() {
    List<Part> parts = List.of(write(0), write(2));

    assertThatThrownBy(() -> new Publisher(target).publish(JSON_ARRAY, parts, Rejects.NONE))
        .hasMessage("1 of 2 parts were joined");
    assertThat(directory.resolve("out.json")).doesNotExist();
  }

  @Test
  void aFailureIsNotHiddenByThoseThatItCauses() {
    write(1);
    RuntimeException first = new FailedRunException("the first");
    Stream.of(first, new FailedRunException("its files are gone"))
        .forEach(
            failure ->
                assertThatThrownBy(
                        () ->
                            target
                                .staging()
                                .guard(
                                    () -> {
                                      throw failure;
                                    }))
                    .isSameAs(first));
    assertThat(directory).isEmptyDirectory();
  }

  private static boolean hasRecord(int index) {
    return index % 3 != 0;
  }

  private Part write(int index) {
    return target
        .staging()
        .guard(
            () -> {
              try (PartWriter writer = new PartWriter(target, JSON_ARRAY, PARTS)) {
                if (hasRecord(index)) {
                  byte[] record = Integer.toString(index).getBytes(UTF_8);
                  writer.append(record, 0, record.length);
                }
                return writer.finishAs(index);
              }
            });
  }
}
