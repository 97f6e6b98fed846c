package dev.refract.format.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegexTest {
  private static final String ENTRY = "#(?<n>\\d+) (?<text>.*)";

  @TempDir Path directory;

  @Test
  void infersTypesWithoutRewritingValues() throws IOException {
    FileInput input =
        Logs.input(
            directory,
            "regex",
            "007 1 12.10 true -\r8  1e3 false\n",
            "pattern",
            "(?<user_id>\\S+) (?<n>\\d*) (?<x>\\S+) (?<ok>\\w+)(?: (?<note>.*))?");
    assertThat(
            LocalReader.of(input.spec()).schema().fields().stream()
                .map(field -> field.name() + " " + field.type()))
        .containsExactly("user_id String", "n Long", "x Double", "ok Boolean", "note String");
    assertThat(Logs.rows(input)).isEqualTo("007|1|12.10|true|-\n8||1e3|false|\n");
  }

  @Test
  void typesGroupsByTheSchema() throws IOException {
    FileInput input =
        Logs.input(
                directory,
                "regex",
                "é 02/01/2020 007\né 02/01/2020 x\n",
                "pattern",
                "\\S (?<day>\\S+) (?<n>.*)")
            .withSchema(Runs.schema("N Integer", "day Date"));
    assertThatThrownBy(() -> Logs.rows(input)).hasMessageContaining("line 2, field N");
    assertThat(Logs.rows(input.withBadFieldsAsNull())).isEqualTo("7|02/01/2020\n|02/01/2020\n");
  }

  @Test
  void namesMistakesInTheOptions() {
    assertThatThrownBy(() -> Logs.rows(Logs.input(directory, "regex", "")))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("--pattern");
    assertThatThrownBy(() -> Logs.rows(Logs.input(directory, "regex", "", "pattern", "(a)")))
        .hasMessageContaining("a named group");
    assertThatThrownBy(() -> Logs.rows(Logs.input(directory, "syslog", "", "pattern", ENTRY)))
        .hasMessageContaining("reading regex");
    assertThatThrownBy(() -> Logs.rows(Logs.input(directory, "syslog", "", "year", "23")))
        .hasMessageContaining("four digits");
  }

  @Test
  void joinsLinesAtEverySplitSize() throws IOException {
    String log =
        "\uFEFFtitle\n#0 skipped\n\n#1 é\r\n  at a\r\n\r\n  at b\r\n \r\n#2 b\r#3 c\nCaused by\n\n";
    for (int size = 1; size <= log.length() + 4; size++) {
      assertThat(
              Logs.rows(
                  Logs.input(
                      directory,
                      "regex",
                      log,
                      "pattern",
                      ENTRY,
                      "record-start",
                      "#",
                      "skip-lines",
                      "2",
                      "split-size",
                      "" + size)))
          .as("split size %d", size)
          .isEqualTo("1|\"é\n  at a\n\n  at b\"\n2|b\n3|\"c\nCaused by\"\n");
    }
  }

  @Property(seed = "7", tries = 60)
  void splitsChangeNeitherRecordsNorLineNumbers(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> kinds =
        List.of(
            "#1 a",
            "#22 é",
            "#bad",
            " more",
            ";#9 a comment",
            "",
            " ",
            "#3 " + "x".repeat(40),
            "y".repeat(40),
            "z".repeat(15));
    StringBuilder log = new StringBuilder();
    for (int i = random.nextInt(12); i > 0; i--) {
      log.append(kinds.get(random.nextInt(kinds.size())))
          .append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
    }
    Path file = Files.createTempFile("split", ".log");
    try {
      Files.writeString(file, log);
      List<String> whole = outcomes(file, 1000);
      for (int size : new int[] {1, 2, 7, 23}) {
        assertThat(outcomes(file, size)).as("%s at %d", log, size).isEqualTo(whole);
      }
    } finally {
      Files.delete(file);
    }
  }

  /** The good records, and the failure at each bad one in turn. */
  private static List<String> outcomes(Path file, int size) {
    FileInput input =
        FileInput.from(file.toString())
            .withFormat("regex")
            .withSchema(Runs.schema("n Long", "text String"))
            .withErrorPolicy(ErrorPolicy.IGNORE)
            .withOptions(
                Logs.options(
                    "pattern",
                    ENTRY,
                    "record-start",
                    "#",
                    "comment",
                    ";",
                    "max-record-size",
                    "30",
                    "split-size",
                    "" + size));
    List<String> outcomes = new ArrayList<>(Runs.records(input));
    for (int allowed = 0; ; allowed++) {
      try {
        Runs.records(input.withMaxErrors(allowed));
        return outcomes;
      } catch (FailedRunException e) {
        outcomes.add(e.toString());
      }
    }
  }

  @Test
  void takesMarkersCommentsTrailersAndDecimalCommasAtEverySplitSize() throws IOException {
    String log = "// start\ntea 1,5\n// no match\nNA NA\nrum 20\n3 lines\n\n";
    FormatOptions options =
        Logs.options(
            "pattern",
            "(?<item>\\S+) (?<price>\\S+)",
            "null",
            "NA",
            "comment",
            "//",
            "skip-last-lines",
            "1",
            "decimal-comma",
            "true");
    for (int size = 1; size <= log.length(); size++) {
      assertThat(
              Runs.records(
                  Logs.input(directory, "regex", log)
                      .withOptions(options.with("split-size", "" + size))))
          .containsExactly(
              "{\"item\":\"tea\",\"price\":1.5}",
              "{\"item\":null,\"price\":null}",
              "{\"item\":\"rum\",\"price\":20}");
    }
  }

  @Test
  void badRecordsTakeNoNeighbour() throws IOException {
    Path file = directory.resolve("in.log");
    String log =
        " orphan\n#1 a\n#x\n more\n#2 thé\n#3 c\n"
            + "a".repeat(60)
            + "\n#4 "
            + "d".repeat(200)
            + "\n tail\n#5 e\n f\n";
    Files.writeString(file, log, ISO_8859_1);
    FileInput input =
        FileInput.from(file.toString())
            .withFormat("regex")
            .withErrorPolicy(ErrorPolicy.CONTINUE)
            .withOptions(
                Logs.options(
                    "pattern",
                    ENTRY,
                    "record-start",
                    "#|(.*a){25}b",
                    "max-record-size",
                    "100",
                    "split-size",
                    "50"));
    Path out = directory.resolve("out.csv");
    Runs.convert(input, FileOutput.to(out.toString()));
    assertThat(out).hasContent("n,text\n1,a\n3,c\n5,\"e\n f\"\n");
    List<String> rejects = Files.readAllLines(directory.resolve("out.csv.rejects.jsonl"));
    assertThat(
            rejects.stream()
                .map(
                    reject ->
                        reject.replaceAll(".*\"error\":\"([^\"]+).*\"line\":(\\d+).*", "$1 $2")))
        .containsExactly(
            "no-match 1", "no-match 3", "bad-encoding 5", "pattern-limit 7", "limit 8");
    assertThat(rejects.get(1)).contains("\"original\":\"#x\\n more\"");
  }
}
