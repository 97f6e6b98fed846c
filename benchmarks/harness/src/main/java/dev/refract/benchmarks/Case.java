package dev.refract.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.refract.benchmarks.data.Dataset;
import dev.refract.benchmarks.data.Shape;
import dev.refract.benchmarks.job.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One row of the report.
 *
 * @param command Refract's arguments but for the input; a bare {@code --schema} stands for the
 *     input's schema.json, and words that start with {@code -X} go to Refract's JVM
 * @param tools the tool under test, then the peers that it is compared with
 */
record Case(String group, String name, Dataset input, String command, List<Tool> tools) {
  /** The same on 1,000 records, where start-up is nearly all. */
  Case small() {
    return new Case(Cases.SMALL_GROUP, name + "-1k", input.withCount(1_000), command, tools);
  }

  Tool subject() {
    return tools.get(0);
  }

  /** The whole command line, for an input that exists from here on. */
  List<String> arguments(Path data) throws IOException {
    List<String> arguments = new ArrayList<>();
    for (String word : words()) {
      if (!word.startsWith("-X")) {
        arguments.add(word.equals("--schema") ? "--schema=" + input.schema(data) : word);
      }
    }
    arguments.add("--input=" + input.generate(data));
    arguments.add("--from=" + input.layout().format());
    return arguments;
  }

  String javaOptions() {
    return words().stream().filter(word -> word.startsWith("-X")).collect(joining(" "));
  }

  /** What a peer gets in place of schema.json. */
  List<String> peerArguments() {
    return List.of(
        "--columns="
            + input.records().columns().stream().map(Column::toString).collect(joining(",")),
        "--line-breaks=" + (input.shape() == Shape.ESCAPES));
  }

  private List<String> words() {
    return List.of(command.split(" ", -1));
  }
}
