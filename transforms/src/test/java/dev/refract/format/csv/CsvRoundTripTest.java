package dev.refract.format.csv;

import static dev.refract.Runs.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.files.FileInput;
import dev.refract.files.job.LocalReader;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.file.SchemaPrinter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvRoundTripTest {
  private static final String KEEP = "keep-empty-rows=true";
  private static final List<String> VALUES =
      List.of(
          "x", "x", "y", " ", ",", ";", "\t", "|", "\"", "\n", "\r", "\\", "#", ":", "\001", "NULL",
          "\uFEFF", "1;");
  private static final List<String> NAMES =
      Stream.concat(
              VALUES.stream(),
              Stream.of("X", "sep=", "sep=;", "1", "2024", "true", "column_1", "_2", "~"))
          .toList();

  private final CsvFiles csv;

  CsvRoundTripTest(@TempDir Path directory) {
    csv = new CsvFiles(directory);
  }

  @Test
  void nullAndTheEmptyStringSurviveInOneColumn() throws IOException {
    FileInput json = csv.json("{'a':null}", "{'a':''}", "{'a':' '}", "{'a':'x;y'}", "{'a':null}");
    String expected = CsvFiles.read(json);
    assertThat(csv.read(CsvFiles.write(json, "csv"))).isEqualTo(expected);
    RecordSchema schema = schema("a String");
    assertThat(
            csv.read(schema, CsvFiles.write(json.withSchema(schema), "csv"), "input-header=false"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv"})
  void awkwardNamesAndValuesReadBack(String format) throws IOException {
    Random random = new Random(5);
    for (int i = 0; i < 700; i++) {
      List<String> names =
          Stream.generate(() -> awkward(random, NAMES))
              .distinct()
              .limit(1 + random.nextInt(3))
              .toList();
      StringBuilder lines = new StringBuilder();
      for (int row = random.nextInt(4); row >= 0; row--) {
        lines.append(
            names.stream()
                .map(
                    name ->
                        literal(name)
                            + ":"
                            + (random.nextInt(6) == 0 ? "null" : literal(awkward(random, VALUES))))
                .collect(Collectors.joining(",", "{", "}\n")));
      }
      FileInput json = FileInput.from(csv.file(".jsonl", lines.toString().getBytes(UTF_8)));
      String marker = i % 3 == 0 ? "NULL" : "";
      String file = CsvFiles.write(json, format, "output-null=" + marker);
      FileInput back =
          FileInput.from(csv.file("." + format, file.getBytes(UTF_8)))
              .withOptions(
                  marker.isEmpty() ? CsvFiles.options(KEEP) : CsvFiles.options("null=NULL"));
      assertThat(CsvFiles.outcome(back)).as(file).isEqualTo(CsvFiles.read(json));
    }
  }

  private static String awkward(Random random, List<String> pieces) {
    return random
        .ints(random.nextInt(4), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
  }

  private static String literal(String text) {
    return text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining("", "\"", "\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a;b':'x;y'}",
        "{'a':'x',' b':' y'}",
        "{'sep=;':'x'}",
        "{'c':'z','a;b':'x;y'}",
        "{'1':2,'2024-03-01':'2024-03-02'}",
        "{'a':'x;y'} {'a':'1;2'} {'a':'3;4'}",
        "{'id':1,'t':'Open,5\\n2,Plain,6\\n3,Vinyl','n':7}"
      })
  void whatCouldBeMisreadIsQuoted(String records) throws IOException {
    FileInput json = csv.json(records.replace("} {", "}\n{"));
    assertThat(csv.read(CsvFiles.write(json, "csv"))).isEqualTo(records);
  }

  @Test
  void ordinaryNamesAreNotQuoted() throws IOException {
    String file = "first name,dc:title,Q2024,2019,2020\nAl,x,1,2,3\n";
    assertThat(CsvFiles.write(csv.input(file), "csv")).isEqualTo(file);
  }

  @Test
  void aValueThatEqualsTheNullTextIsQuoted() throws IOException {
    FileInput json = csv.json("{'a':null,'b':'0','c':0,'d':''}");
    assertThat(CsvFiles.write(json, "csv", "output-null=0"))
        .isEqualTo("a,b,c,d\n0,\"0\",\"0\",\"\"\n");
    assertThatThrownBy(() -> CsvFiles.write(json, "csv", "output-null=a,b"))
        .hasMessageContaining("--output-null");
  }

  @Test
  void recordsOfNullsAreNotTakenForAnEmptyFile() throws IOException {
    RecordSchema schema = schema("a String", "b Long");
    String file = CsvFiles.write(csv.json("{}").withSchema(schema), "csv");
    assertThatThrownBy(() -> csv.read(schema, file)).hasMessageContaining("--no-input-header");
    assertThat(csv.read(schema, file, "input-header=false", "keep-empty-rows=true"))
        .isEqualTo("{'a':null,'b':null}");
    assertThat(csv.read(schema, "\n")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'separator':','",
        "'separator':' '",
        "'separator':'^','quoteChar':'#'",
        "'separator':'§','lineDelimiter':'\\r'",
        "'lineDelimiter':'~'",
        "'separator':';','lineDelimiter':'|\\n'"
      })
  void whatASchemaWroteReadsBackWithIt(String dialect) throws IOException {
    RecordSchema schema =
        RecordSchema.parse(
            ("{"
                    + dialect
                    + ",'fields':[{'name':'n','type':'Long','path':'$.p.n'},{'name':'s','type':'String'},"
                    + "{'name':'d','type':'Date'},{'name':'b','type':'Bytes'},{'name':'j','type':'Json'}]}")
                .replace('\'', '"'));
    FileInput json =
        csv.json(
                "{'p':{'n':1},'s':'a,b;c #d ^§~|\\n\\'','d':'2024-02-29','b':'','j':{'k':[1,'x y']}}",
                "{'s':'','b':'AAE=','j':'7'}",
                "{}")
            .withSchema(schema);
    String expected = CsvFiles.read(json);
    assertThat(csv.read(schema, CsvFiles.write(json, "csv", "header=true"), "split-size=5", KEEP))
        .isEqualTo(expected);
    String bare = CsvFiles.write(json, "csv");
    assertThatThrownBy(() -> csv.read(schema, bare)).hasMessageContaining("--no-input-header");
    assertThat(csv.read(schema, bare, "input-header=false", "split-size=5", KEEP))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"separator=,", "separator=;"})
  void aFirstRecordThatHoldsAFieldsNameIsNotTakenForAHeader(String separator) throws IOException {
    RecordSchema schema =
        RecordSchema.parse(
            "{'fields':[{'name':'key','type':'String'},{'name':'text','type':'String'}]}"
                .replace('\'', '"'));
    for (String first : List.of("{'key':'key','text':'door'}", "{'key':'kind','text':'Text'}")) {
      FileInput json = csv.json(first, "{'key':'b','text':'c'}").withSchema(schema);
      String file = CsvFiles.write(json, "csv", separator);
      assertThatThrownBy(() -> csv.read(schema, file))
          .hasMessageContainingAll("line 1", "--no-input-header");
      assertThat(csv.read(schema, file, "input-header=false")).isEqualTo(CsvFiles.read(json));
    }
  }

  @Test
  void aHeaderThatLacksSomeNamesIsStillAHeader() {
    RecordSchema two = schema("a String", "b String");
    String expected = "{'a':'1','b':null}";
    assertThat(csv.read(two, "a,x\n1,2\n", "input-header=true")).isEqualTo(expected);
    assertThat(csv.read(two, "a,x\r\n1,2\r\n")).as("another line end").isEqualTo(expected);
    assertThat(csv.read(two, "a,x,y\n1,2,3\n")).as("another width").isEqualTo(expected);
    assertThat(csv.read(schema("a String", "b String", "c String"), "c,a,x\n1,2,3\n"))
        .as("mostly names")
        .isEqualTo("{'a':'2','b':null,'c':'1'}");
  }

  @Test
  void aSchemaWithItsOwnQuoteStillReadsTheUsualOne() {
    RecordSchema schema =
        RecordSchema.parse(
            "{\"quoteChar\":\"#\",\"fields\":[{\"name\":\"s\",\"type\":\"String\"}]}");
    assertThat(csv.read(schema, "s\n\"a,b\"\n")).isEqualTo("{'s':'a,b'}");
    assertThatThrownBy(() -> csv.read(schema, "s\n" + "a\n".repeat(100) + "\"b\"\n"))
        .hasMessageContainingAll("line 102", "--input-quote");
  }

  @Test
  void aSpreadsheetGetsNoFormula() throws IOException {
    FileInput json =
        csv.json(
            "{'=h':'=1+1','n':-5}",
            "{'=h':' @x,y'}",
            "{'=h':'-2+3'}",
            "{'=h':'-2.5'}",
            "{'=h':'+49'}",
            "{'=h':'\\t=a'}",
            "{'=h':'a=b'}");
    assertThat(CsvFiles.write(json, "spreadsheet-csv"))
        .isEqualTo("\uFEFF'=h,n\n'=1+1,-5\n\"' @x,y\",\n'-2+3,\n-2.5,\n'+49,\n'\t=a,\na=b,\n");
    assertThat(CsvFiles.write(csv.json("{'n':1}").withSchema(schema("n Long")), "spreadsheet-csv"))
        .isEqualTo("\uFEFFn\n1\n");
  }

  @Test
  void aPrintedSchemaChangesNothing() throws IOException {
    List<FileInput> inputs =
        List.of(
            csv.input(
                """
                zip,id,price,v,code,day,ok,a,a,,x.y
                00501,9007199254740993,12.10,1.5,12E5,01/02/2024,true,1,b,c,
                10001,2,3,0.25,1234,03/04/2024,false,,"",,
                """),
            csv.json(
                "{'a.b':1,'a':{'b':2.50,'c d':{'it\\u0027s':'x'}},'t':[1,{'u':null}],'mix':1,'big':123456789012345678901}",
                "{'a':null,'mix':'one','e':{},'A':10000000.5}"));
    for (FileInput input : inputs) {
      RecordSchema printed =
          RecordSchema.parse(SchemaPrinter.toJson(LocalReader.of(input.spec()).schema()));
      String plain = CsvFiles.write(input, "csv");
      assertThat(CsvFiles.write(input.withSchema(printed), "csv")).isEqualTo(plain);
      assertThat(CsvFiles.write(csv.input(plain, KEEP).withSchema(printed), "csv"))
          .isEqualTo(plain);
    }
    assertThat(LocalReader.of(inputs.get(0).spec()).schema())
        .extracting(SchemaPrinter::toJson)
        .extracting(
            text ->
                RecordSchema.parse(text).fields().stream()
                    .limit(7)
                    .map(field -> field.type().toString())
                    .toList())
        .isEqualTo(List.of("String", "Long", "Decimal", "Double", "String", "String", "Boolean"));
  }
}
