package dev.refract.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonInputTest {
  @TempDir Path dir;

  private FileInput file(String name, String content) throws IOException {
    return FileInput.from(
        Files.writeString(dir.resolve(name), content.replace('\'', '"')).toString());
  }

  private static String as(String format, FileInput input) throws IOException {
    return new String(Runs.format(input, format, FormatOptions.NONE), UTF_8);
  }

  @Test
  void numbersDoNotGoThroughADouble() throws IOException {
    assertThat(
            as(
                "csv",
                file("a.jsonl", "{'id':9007199254740993,'amt':12.10,'f':0.1}")
                    .withSchema(Runs.schema("id Long", "amt Decimal", "f Float"))))
        .isEqualTo("9007199254740993,12.10,0.1\n");
  }

  @Test
  void columnsFollowTheSchema() throws IOException {
    assertThat(
            as(
                "csv",
                file("a.jsonl", "{'a':1}\n{'a':2,'z':3}")
                    .withSchema(Runs.schema("z Long", "a Long"))))
        .isEqualTo(",1\n3,2\n");
  }

  @Test
  void nestedValuesBecomeColumnsAndJsonText() throws IOException {
    assertThat(as("csv", file("a.json", "{'p':{'x':1},'t':['a', 'b']}")))
        .isEqualTo("p.x,t\n1,\"[\"\"a\"\",\"\"b\"\"]\"\n");
  }

  @Test
  void inferenceKeepsEveryValueAsWritten() throws IOException {
    FileInput input =
        file(
            "a.jsonl",
            "{'n':12.10,'m':'00501','e':{}}\n{'n':1e3,'m':7,'id':1,'ID':2}\n{'m':{'k':[1.0]},'n':123456789012345678901234567890}\n{'m':true,'late':''}");
    assertThat(as("csv", input))
        .isEqualTo(
            "n,m,e,id,ID,late\n12.10,00501,{},,,\n1e3,7,,1,2,\n123456789012345678901234567890,\"{\"\"k\"\":[1.0]}\",,,,\n,true,,,,\"\"\n");
    assertThat(
            LocalReader.of(input.spec()).schema().fields().stream()
                .map(field -> field.type().toString()))
        .containsExactly(
            "Decimal(32,2)", "Boolean or Long or String or Json", "Json", "Long", "Long", "String");
  }

  @Test
  void collidingNamesAreKeptApart() throws IOException {
    assertThat(as("csv", file("a.jsonl", "{'a':{'b':1},'a.b':2,'a.b_2':3}")))
        .isEqualTo("a.b_3,a.b,a.b_2\n1,2,3\n");
  }

  @Test
  void jsonToJsonKeepsEachRecordsShape() throws IOException {
    assertThat(as("json", file("a.json", "[ {'b': 1.0, 'a': null},\n {'a': [ {'x y': ' '} ]} ]")))
        .isEqualTo("[\n{\"b\":1.0,\"a\":null},\n{\"a\":[{\"x y\":\" \"}]}\n]\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'n':1}\r\n\r\n  \n{'n':2}",
        "\uFEFF[{'n':1},{'n':2}]",
        "\n[\n {\n 'n':1\n },\n {'n':2}\n]\n",
        "{\n'n':1\n}\n{\n'n':2}",
        "[{'n':1}][]\n[{'n':2}]",
        "{'n':1}\r{'n':2}\r",
        "{'n':1}{'n':2}",
        "{'n':1} {\n'n':2}"
      })
  void everyLayoutIsReadUnderEitherName(String content) throws IOException {
    for (String name : List.of("a.json", "A.JSONL")) {
      assertThat(as("csv", file(name, content))).isEqualTo("n\n1\n2\n");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'n':1},\n{'n':oops},{'n':3}]",
        "[{'n':1}\n{'n':2}]",
        "[{'n':1},\n{'n':2}",
        "[{'n':1},\n]",
        "[{'n':1},\n{'n':'2}]",
        "[{'n':1}]\njunk"
      })
  void brokenSyntaxInAnArrayFailsUnderEveryPolicy(String content) throws IOException {
    FileInput input = file("a.jsonl", content).withErrorPolicy(ErrorPolicy.IGNORE);
    assertThatThrownBy(() -> Runs.records(input))
        .isInstanceOf(FailedRunException.class)
        .hasMessageContaining("a.jsonl, line 2: not valid JSON");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {'n':1, }     | trailing comma
      [{'n':[1,]}]  | trailing comma
      [{'n':1}, ]   | trailing comma
      // {'n':1}    | no comments
      ```json       | Markdown fence
      """)
  void aUsualMistakeIsNamed(String content, String cause) throws IOException {
    for (String name : List.of("a.json", "a.jsonl")) {
      FileInput input = file(name, content);
      assertThatThrownBy(() -> Runs.records(input)).hasMessageContaining(cause);
    }
  }

  @Test
  void joinedValuesMayBeOnAnyLineAndLongerThanARecord() throws IOException {
    FileInput later = file("a.jsonl", "{'n':1}\n{'n':2}{'n':3}\n{'n':4}{'n':\n{'n':5}");
    assertThat(as("csv", later.withErrorPolicy(ErrorPolicy.IGNORE))).isEqualTo("n\n1\n2\n3\n5\n");
    assertThatThrownBy(() -> Runs.records(later)).hasMessageContaining("line 3");
    assertThat(
            Runs.records(
                file("b.json", "{'n':1}".repeat(50_000))
                    .withOptions(FormatOptions.NONE.with("max-record-size", "1k"))))
        .hasSize(50_000);
  }

  @Test
  void bareNonFiniteNumbersAreDoublesAndComeOutAsValidJson() throws IOException {
    FileInput input =
        file("a.jsonl", "{'x':NaN,'l':[-Infinity, 'NaN']}\n{'x':1.5}\n{'x':Infinity,'l':[]}");
    assertThat(as("jsonl", input).replace('"', '\''))
        .isEqualTo("{'x':'NaN','l':['-Infinity','NaN']}\n{'x':1.5}\n{'x':'Infinity','l':[]}\n");
    assertThat(LocalReader.of(input.spec()).schema().fields().get(0).type()).hasToString("Double");
    assertThat(Runs.records(input).get(0)).startsWith("{\"x\":\"NaN\",");
    for (String type : List.of("x Double", "x String")) {
      assertThat(as("csv", input.withSchema(Runs.schema(type)))).isEqualTo("NaN\n1.5\nInfinity\n");
    }
    assertThatThrownBy(() -> Runs.records(input.withSchema(Runs.schema("x Decimal"))))
        .hasMessageContainingAll("line 1", "NaN");
  }

  @Test
  void theLastOfTwoValuesWinsOnlyWhenAskedAndACopyKeepsBoth() throws IOException {
    FileInput input = file("a.jsonl", "{'a':{'b':1},'n':1,'a':{'c':2}}");
    assertThatThrownBy(() -> as("csv", input))
        .hasMessageContainingAll("field a", "--on-duplicate-key last");
    assertThat(as("csv", input.withOptions(FormatOptions.NONE.with("on-duplicate-key", "last"))))
        .isEqualTo("a.b,a.c,n\n,2,1\n");
    assertThat(as("jsonl", input)).isEqualTo("{\"a\":{\"b\":1},\"n\":1,\"a\":{\"c\":2}}\n");
  }

  /** The second record's key is expected, so its value takes the quick path. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0", "-0", "-12.50", "1e3", "1.5E-3", " 7 ", "true", "null", "[1]", "{'n':1}", "'x'", "01",
        "-", "1.", ".5", "+1", "1.5.2", "1x", "1e", "truex", "nul", "", "1,", "1 'n':1", "[1}"
      })
  void aValueIsReadAlikeWhetherOrNotItsKeyWasExpected(String value) throws IOException {
    Function<FileInput, List<String>> rest =
        input ->
            Runs.records(
                    input.withSchema(Runs.schema("n Json")).withErrorPolicy(ErrorPolicy.IGNORE))
                .stream()
                .skip(1)
                .toList();
    String record = "\n{'n':" + value + "}";
    assertThat(rest.apply(file("a.jsonl", "{'n':1}" + record)))
        .isEqualTo(rest.apply(file("b.jsonl", "{'other':1}" + record)));
  }

  @Test
  void aBadValueInAnArraySparesItsNeighbours() throws IOException {
    assertThat(
            as(
                "csv",
                file("a.json", "[{'n':1},5,null,'x',{'n':'x'},{'n':3}]")
                    .withSchema(Runs.schema("n Long"))
                    .withErrorPolicy(ErrorPolicy.IGNORE)))
        .isEqualTo("1\n3\n");
  }

  @Test
  void aBrokenLineAddsNoColumnAndMayComeFirst() throws IOException {
    assertThat(
            as(
                "csv",
                file("a.jsonl", "{'x':[\n{'n':1}\n{'y':1} oops\n{'n':2}")
                    .withErrorPolicy(ErrorPolicy.IGNORE)))
        .isEqualTo("n\n1\n2\n");
  }

  @Test
  void charsetsAreNamedOrMarkedNeverGuessed() throws IOException {
    String json = "{\"s\":\"thé\"}\n";
    FileInput latin =
        FileInput.from(Files.writeString(dir.resolve("l.jsonl"), json, ISO_8859_1).toString());
    assertThatThrownBy(() -> Runs.records(latin)).hasMessageContainingAll("line 1", "--charset");
    assertThat(as("jsonl", latin.withOptions(FormatOptions.NONE.with("charset", "latin1"))))
        .isEqualTo(json);
    assertThatThrownBy(
            () -> Runs.records(latin.withOptions(FormatOptions.NONE.with("charset", "ascii"))))
        .hasMessageContaining("--charset");
    assertThat(
            as(
                "jsonl",
                FileInput.from(
                    Files.writeString(
                            dir.resolve("u.jsonl"), json.repeat(9000), StandardCharsets.UTF_16)
                        .toString())))
        .isEqualTo(json.repeat(9000));
  }

  @Test
  void anOversizedLineIsOneBadRecord() throws IOException {
    FileInput input =
        file("a.jsonl", "{'n':1}\n{'n':2,'pad':'" + "x".repeat(1 << 20) + "'}\n{'n':3}")
            .withOptions(FormatOptions.NONE.with("max-record-size", "1k"));
    assertThatThrownBy(() -> Runs.records(input))
        .hasMessageContainingAll("line 2", "limit of 1024 bytes", "--max-record-size");
    assertThat(as("csv", input.withErrorPolicy(ErrorPolicy.IGNORE))).isEqualTo("n\n1\n3\n");
  }

  @Test
  void recordsLargerThanTheBufferAreWhole() throws IOException {
    String record = "{\"s\":\"" + "\\\"é".repeat(200_000) + "\"}";
    assertThat(as("jsonl", file("a.json", "[" + record + "," + record + "]")))
        .isEqualTo((record + "\n").repeat(2));
    assertThat(as("jsonl", file("b.json", (record + "\r\n").repeat(2))))
        .isEqualTo((record + "\n").repeat(2));
  }

  @Test
  void aLargeArchiveIsReadWholeOrNotAtAll() throws IOException {
    Random random = new Random(9);
    List<String> records =
        Stream.generate(() -> "{\"n\":" + random.nextLong() + "}").limit(130_000).toList();
    Path file = dir.resolve("a.jsonl.gz");
    try (OutputStream out = new java.util.zip.GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(String.join("\n", records).getBytes(UTF_8));
    }
    FileInput input =
        FileInput.from(file.toString())
            .withSchema(Runs.schema("n Long"))
            .withErrorPolicy(ErrorPolicy.IGNORE);
    assertThat(Runs.records(input)).isEqualTo(records);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 1 << 20));
    assertThatThrownBy(() -> Runs.records(input))
        .isInstanceOf(FailedRunException.class)
        .hasMessageContaining("a.jsonl.gz");
  }

  @Test
  void columnsHaveALimit() throws IOException {
    Function<Integer, String> wide =
        count ->
            IntStream.range(0, count)
                .mapToObj(i -> "'c" + i + "':1")
                .collect(Collectors.joining(",", "{", "}"));
    assertThat(as("csv", file("a.jsonl", wide.apply(10_000))))
        .endsWith("c9999\n" + "1,".repeat(9999) + "1\n");
    assertThatThrownBy(() -> Runs.records(file("b.jsonl", wide.apply(10_001))))
        .hasMessageContaining("limit of 10000 columns");
    assertThat(as("csv", file("c.jsonl", "{'a':[" + wide.apply(10_001) + "]}")))
        .startsWith("a\n")
        .contains("c10000");
  }

  @Test
  void extraFieldsCanBeRejected() throws IOException {
    FileInput input = file("a.jsonl", "{'n':1,'x':2}").withSchema(Runs.schema("n Long"));
    assertThatThrownBy(
            () ->
                Runs.records(
                    input.withOptions(FormatOptions.NONE.with("on-extra-field", "reject"))))
        .hasMessageContaining("line 1, field x");
  }

  @Property(seed = "7", tries = 25)
  void splittingAtAnyByteChangesNothing(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> lines =
        List.of(
            "",
            " ",
            "{\"a\":1}",
            "{\"é\":\"😀\\n\"}",
            "{\"b\":{\"c\":[1,2]},\"a\":2.5}",
            "{\"a\":",
            "{\"a\":3}{\"a\":4}",
            "{\"a\":1} x");
    StringBuilder content = new StringBuilder(random.nextBoolean() ? "\uFEFF{}\n" : "");
    for (int i = random.nextInt(8); i >= 0; i--) {
      content
          .append(content.isEmpty() ? "{}" : lines.get(random.nextInt(lines.size())))
          .append(i == 0 && random.nextBoolean() ? "" : random.nextBoolean() ? "\n" : "\r\n");
    }
    Path file = Files.writeString(Files.createTempFile("split", ".jsonl"), content);
    try {
      FileInput whole = FileInput.from(file.toString());
      List<Object> expected = outcome(whole);
      for (int size = 1; size < Files.size(file); size++) {
        assertThat(outcome(whole.withOptions(FormatOptions.NONE.with("split-size", "" + size))))
            .isEqualTo(expected);
      }
    } finally {
      Files.delete(file);
    }
  }

  /** The good records, and the message about the first bad one. */
  private static List<Object> outcome(FileInput input) {
    Throwable failure = org.assertj.core.api.Assertions.catchThrowable(() -> Runs.records(input));
    return List.of(
        Runs.records(input.withErrorPolicy(ErrorPolicy.IGNORE)), String.valueOf(failure));
  }
}
