package dev.refract.records;

import static dev.refract.records.Pipelines.collect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import dev.refract.sort.SortFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecondarySortTest {
  private static final RecordSchema SCHEMA =
      Runs.schema("id String", "time Long", "serial Integer");

  record Event(String id, Long time, int serial) {}

  private final Pipeline pipeline = Pipelines.create();

  private static List<Event> events(int count, int groups) {
    Random random = new Random(5);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Event(
                    "g" + random.nextInt(groups),
                    i % 50 == 0 ? null : (long) random.nextInt(2_000_000) - 1_000_000,
                    i))
        .toList();
  }

  private PCollection<String> json(List<Event> events) {
    return Pipelines.lines(
        pipeline,
        events.stream()
            .map(e -> "{'id':'%s','time':%s,'serial':%d}".formatted(e.id(), e.time(), e.serial()))
            .toArray(String[]::new));
  }

  private static Map<String, List<String>> expectedTimes(List<Event> events) {
    return events.stream()
        .sorted(Comparator.comparing(Event::time, Comparator.nullsLast(Comparator.reverseOrder())))
        .collect(
            Collectors.groupingBy(
                Event::id,
                Collectors.mapping(event -> String.valueOf(event.time()), Collectors.toList())));
  }

  private <T> List<KV<Row, Iterable<T>>> sorted(PCollection<String> json, Class<T> type) {
    return collect(
        json.apply("Parse" + type, Json.parse(SCHEMA).as(type))
            .apply("Sort" + type, SecondarySort.groupBy("id").orderBy("time:desc")));
  }

  private static <T> Map<String, List<String>> times(
      List<KV<Row, Iterable<T>>> groups, Function<T, Object> time) {
    return groups.stream()
        .collect(
            Collectors.toMap(
                group -> group.getKey().getString("id"),
                group ->
                    java.util.stream.StreamSupport.stream(group.getValue().spliterator(), false)
                        .map(value -> String.valueOf(time.apply(value)))
                        .toList()));
  }

  @Test
  void ordersEachGroupOfEveryKindOfElement() {
    List<Event> events = events(200, 7);
    PCollection<String> json = json(events);
    var rows = sorted(json, Row.class);
    var objects = sorted(json, Event.class);
    var avro = sorted(json, GenericRecord.class);
    Pipelines.run(pipeline);

    assertThat(times(rows, row -> row.getInt64("time"))).isEqualTo(expectedTimes(events));
    assertThat(times(objects, Event::time)).isEqualTo(expectedTimes(events));
    assertThat(times(avro, record -> record.get("time"))).isEqualTo(expectedTimes(events));
  }

  @Test
  void theFilesKeepTheOrderAndAgreeWithTheFileSort(@TempDir Path directory) throws IOException {
    List<Event> events = events(900, 3).stream().filter(event -> event.time() != null).toList();
    json(events)
        .apply(Json.parse(SCHEMA))
        .apply(SecondarySort.groupBy("id").orderBy("time:desc", "serial"))
        .apply(RecordIO.writeGroups().withSchema(SCHEMA).withShards(2).to(directory + "/out/"));
    Path input =
        Files.write(
            directory.resolve("in.csv"),
            Stream.concat(
                    Stream.of("id,time,serial"),
                    events.stream().map(e -> e.id() + "," + e.time() + "," + e.serial()))
                .toList());
    pipeline.apply(
        SortFiles.of(
                FileInput.from(input.toString()).withSchema(SCHEMA),
                FileOutput.to(directory + "/whole.csv"))
            .groupBy("id")
            .orderBy("time:desc,serial"));
    Pipelines.run(pipeline);

    Collection<List<String>> parts = Pipelines.filesIn(directory.resolve("out")).values();
    assertThat(parts).hasSize(2);
    Map<String, List<String>> groups =
        Files.readAllLines(directory.resolve("whole.csv")).stream()
            .collect(Collectors.groupingBy(line -> line.substring(0, 2)));
    assertThat(groups.values())
        .hasSize(3)
        .allSatisfy(
            group ->
                assertThat(parts).anyMatch(part -> Collections.indexOfSubList(part, group) >= 0));
    assertThat(parts.stream().mapToInt(List::size).sum()).isEqualTo(events.size());
  }

  @Test
  void equalKeysAreOrderedWhateverOrderTheyCameInAndNoneIsLost() {
    List<Event> events =
        List.of(
            new Event("a", 1L, 2),
            new Event("a", 1L, 1),
            new Event("a", 1L, 2),
            new Event("a", 1L, 0));
    var groups = sorted(json(events), Event.class);
    Pipelines.run(pipeline);

    assertThat(times(groups, Event::serial)).isEqualTo(Map.of("a", List.of("0", "1", "2", "2")));
  }

  @Test
  void anUnknownFieldIsRefusedWhenThePipelineIsBuilt() {
    PCollection<Row> rows = json(List.of()).apply(Json.parse(SCHEMA));

    assertThatThrownBy(() -> rows.apply(SecondarySort.groupBy("id").orderBy("when")))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("when", "id, time, serial");
  }
}
