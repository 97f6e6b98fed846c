package dev.refract.format.csv;

import static dev.refract.Runs.schema;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.job.LocalReader;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadTest {
  private static final RecordSchema PEOPLE = schema("id Long", "name String");
  private static final String CLEAN = "{'id':1,'name':'Zoé'} {'id':2,'name':'Bo'}";

  private final Path directory;
  private final CsvFiles csv;

  CsvReadTest(@TempDir Path directory) {
    this.directory = directory;
    csv = new CsvFiles(directory);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,Zoé\n2,Bo\n",
        "id,name\r\n1,Zoé\r\n2,Bo",
        "id,name\r1,Zoé\r2,Bo\r",
        "\uFEFF\"id\",name\n1,Zoé\r\n2,Bo\n",
        "\n\nid,name\n\n1,Zoé\n  \n2,Bo\n\n\n",
        ",\nid,name\n1,Zoé\n2,Bo\n",
        "id;name\n1;Zoé\n2;Bo\n",
        "id\tname\n1\tZoé\n2\tBo\n",
        "id|name\n1|Zoé\n2|Bo\n",
        "sep=:\r\nid:name\r\n1:Zoé\r\n2:Bo\r\n",
        "\"id\",\"name\"\n\"1\",\"Zoé\"\n\"2\",\"Bo\"\n",
        "id, name\n1, Zoé\n2,\"Bo\"\n",
        "\"id\", \"name\"\n1, \"Zoé\" \n2, Bo\n",
        " id\u00a0,name \n1,Zoé\n2,Bo\n",
        "id,name,,\n1,Zoé,,\n2,Bo\n"
      })
  void aFileAsPeopleSaveItGivesTheCleanResult(String file) {
    assertThat(csv.read(file)).isEqualTo(CLEAN);
    assertThat(csv.read(PEOPLE, file)).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @ValueSource(strings = {".csv", ".json", ".jsonl"})
  void theCharsetIsMarkedOrNamedButNeverAssumed(String extension) {
    String text =
        switch (extension) {
          case ".csv" -> "id,name\r\n1,Zoé\r\n2,Bo\r\n";
          case ".json" -> "[" + CLEAN.replace(" ", ",\r\n").replace('\'', '"') + "]";
          default -> CLEAN.replace(" ", "\r\n").replace('\'', '"');
        };
    for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
      FileInput marked =
          FileInput.from(csv.file(extension, ("\uFEFF" + text).getBytes(Charset.forName(charset))));
      assertThat(CsvFiles.read(marked)).isEqualTo(CLEAN);
      assertThat(CsvFiles.read(marked.withSchema(PEOPLE))).isEqualTo(CLEAN);
    }
    for (String charset : List.of("windows-1252", "UTF-16LE", "UTF-16BE")) {
      FileInput unmarked =
          FileInput.from(csv.file(extension, text.getBytes(Charset.forName(charset))));
      assertThatThrownBy(() -> CsvFiles.read(unmarked)).hasMessageContaining("--charset");
      assertThatThrownBy(() -> CsvFiles.read(unmarked.withSchema(PEOPLE)))
          .hasMessageContaining("--charset");
      assertThat(CsvFiles.read(unmarked.withOptions(CsvFiles.options("charset=" + charset))))
          .isEqualTo(CLEAN);
    }
  }

  @Test
  void cellsKeepWhatTheyHold() {
    assertThat(
            csv.read(
                "a,b,c\n\"x,\"\"y\"\"\",5\" pipe, z \n\"\",,\"l\r\nm\"\n,,\n",
                "keep-empty-rows=true"))
        .isEqualTo(
            "{'a':'x,\\'y\\'','b':'5\\' pipe','c':' z '} {'a':'','b':null,'c':'l\\r\\nm'} {'a':null,'b':null,'c':null}");
  }

  @Test
  void booleansTakeTheUsualWordsInAnyCase() {
    RecordSchema schema = schema("b Boolean");
    assertThat(csv.read(schema, "b\nTRUE\nt\nY\nYes\n1\n"))
        .isEqualTo(" {'b':true}".repeat(5).strip());
    assertThat(csv.read(schema, "b\nFalse\nF\nn\nNO\n0\n"))
        .isEqualTo(" {'b':false}".repeat(5).strip());
    for (String word : List.of("tru", "\0t", "not really true", "\u0011")) {
      assertThatThrownBy(() -> csv.read(schema, "b\n" + word))
          .hasMessageContaining("expected Boolean");
    }
  }

  @Test
  void inferenceRewritesNothing() throws IOException {
    String file =
        "bin,n,x,flag,word,huge\n0042,1,12.10,true,TRUE,123456789012345678901\n0007,0,1e3,false,no,1\n";
    assertThat(CsvFiles.write(csv.input(file), "csv")).isEqualTo(file);
    assertThat(csv.read(file))
        .startsWith(
            "{'bin':'0042','n':1,'x':12.10,'flag':true,'word':'TRUE','huge':123456789012345678901}");
    assertThat(csv.read("a,b,c\n1,+1,1\n\"\",2,.5\n")).startsWith("{'a':'1','b':'+1','c':'1'}");
  }

  @Test
  void eachFileBindsByItsOwnHeader() throws IOException {
    FileInput files =
        FileInput.from(
            csv.file("w,h\n1,2"), csv.file("H; w\n4;3"), csv.file(""), csv.file("d,W\nx,5"));
    for (String size : List.of("1", "1m")) {
      assertThat(CsvFiles.write(files.withOptions(CsvFiles.options("split-size=" + size)), "csv"))
          .isEqualTo("w,h,d\n1,2,\n3,4,\n5,,x\n");
    }
    assertThat(CsvFiles.write(files.withSchema(schema("w Long", "h Long")), "csv"))
        .isEqualTo("1,2\n3,4\n5,\n");
  }

  @Test
  void repeatedAndEmptyNamesAreKeptApart() {
    assertThat(csv.read(",a,a,A,a_2,\n1,2,3,4,5,6\n"))
        .isEqualTo("{'column_1':1,'a':2,'a_3':3,'A':4,'a_2':5,'column_6':6}");
    assertThatThrownBy(() -> csv.read(schema("a Long"), "a,a\n1,2\n"))
        .hasMessageContainingAll("line 1", "columns 1 and 2 are both called a", "a_2");
    assertThatThrownBy(() -> csv.read(schema("ab Long"), "Ab,AB\n1,2\n"))
        .hasMessageContaining("columns 1 and 2");
    assertThat(csv.read(schema("a Long", "a_2 Long"), "a,a\n1,2\n")).isEqualTo("{'a':1,'a_2':2}");
    assertThat(csv.read(schema("x Long 'path':'$[-1]'"), "a,a\n1,2\n")).isEqualTo("{'x':2}");
    assertThat(csv.read(schema("a Long", "A Long"), "A,b\n1,2\n")).isEqualTo("{'a':null,'A':1}");
  }

  @Test
  void theSeparatorIsTheOneThatTheRowsAgreeOn() {
    assertThat(csv.read("a;b, c, d\n1;2\n")).isEqualTo("{'a':1,'b, c, d':2}");
    assertThat(csv.read("a|b|c,d\n1,2\n")).isEqualTo("{'a|b|c':1,'d':2}");
    assertThat(csv.read("tags\na|b\nc|d\ne|f\n"))
        .isEqualTo("{'tags':'a|b'} {'tags':'c|d'} {'tags':'e|f'}");
    String unclear = "item;price, EUR\ntea;1,5\n";
    assertThatThrownBy(() -> csv.read(unclear)).hasMessageContaining("--input-separator ';'");
    assertThat(csv.read(unclear, "input-separator=;"))
        .isEqualTo("{'item':'tea','price, EUR':'1,5'}");
    assertThat(csv.read("a§b\n¢§\"§\"\n", "input-separator=§")).isEqualTo("{'a':'¢','b':'§'}");
    assertThat(CsvFiles.read(FileInput.from(csv.file(".tsv", "a,b\tc\n1,2\t3\n".getBytes(UTF_8)))))
        .isEqualTo("{'a,b':'1,2','c':3}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Staff\n\nid,name\n1,Zoé\n2,Bo\n",
        "Staff\nMarch\nid;name\n1;Zoé\n2;Bo\n",
        "Staff,\n,\nid,name\n1,Zoé\n2,Bo\n",
        "Staff, March\n\nid;name\n1;Zoé\n2;Bo\n",
        "# exported\n# by hand\nid\tname\n1\tZoé\n2\tBo\n"
      })
  void aTitleGetsAMessageThatSaysHowManyLinesToSkip(String file) {
    assertThatThrownBy(() -> csv.read(file)).hasMessageContainingAll("line 1", "--skip-lines 2");
    assertThat(csv.read(PEOPLE, file)).isEqualTo(CLEAN);
    assertThat(csv.read(PEOPLE, file, "split-size=1")).isEqualTo(CLEAN);
    assertThat(csv.read(file, "skip-lines=2")).isEqualTo(CLEAN);
    assertThat(csv.read(PEOPLE, file, "skip-lines=2", "split-size=1")).isEqualTo(CLEAN);
  }

  @Test
  void decimalCommasAreReadWhenNamed() {
    String file = "n;t\n-12,50;a,b\n3;1,5\n";
    RecordSchema schema = schema("n Decimal", "t String");
    assertThatThrownBy(() -> csv.read(schema, file)).hasMessageContaining("--decimal-comma");
    assertThatThrownBy(() -> csv.read(schema, "n,t\n-12,5,a\n"))
        .hasMessageContainingAll("3 cells", "--decimal-comma");
    assertThatThrownBy(() -> csv.read(schema, "n,t\n12,a,b\n"))
        .hasMessageNotContaining("--decimal-comma");
    assertThat(LocalReader.of(csv.input("n;t\n10,5;a,b\n9,5;1,5\n").spec()).schema().fields())
        .as("a column that must not be sorted as text unasked")
        .map(field -> field.settings().getOrDefault(Field.MIXED, ""))
        .containsExactly(
            "numbers and text, such as \"10,5\", which is text without --decimal-comma", "");
    String expected = "{'n':-12.50,'t':'a,b'} {'n':3,'t':'1,5'}";
    assertThat(csv.read(schema, file, "decimal-comma=true")).isEqualTo(expected);
    assertThat(csv.read(file, "decimal-comma=true")).isEqualTo(expected);
    assertThat(csv.read("n;t\n1.234;x\n", "decimal-comma=true")).isEqualTo("{'n':'1.234','t':'x'}");
    assertThatThrownBy(() -> csv.read(schema, "n;t\n1.234;x\n", "decimal-comma=true"))
        .hasMessageContaining("thousands");
  }

  @Test
  void withNoHeaderColumnsBindByPosition() {
    assertThat(csv.read(PEOPLE, "1;Zoé\n2;Bo\n", "input-header=false")).isEqualTo(CLEAN);
    assertThat(csv.read(PEOPLE, "1,Zoé,x\n2,Bo,y\n", "input-header=false")).isEqualTo(CLEAN);
    assertThat(csv.read("1,a\n2,b\n", "input-header=false"))
        .isEqualTo("{'column_1':1,'column_2':'a'} {'column_1':2,'column_2':'b'}");
    assertThatThrownBy(() -> csv.read(PEOPLE, "1,Jr,Al\n2,Bo\n", "input-header=false"))
        .hasMessageContaining("line 1: found 3 cells");
    assertThatThrownBy(() -> csv.read(PEOPLE, "1,Zoé\n2,Bo\n"))
        .hasMessageContaining("--no-input-header");
    assertThatThrownBy(() -> csv.read(PEOPLE, "1,name\n2,Bo\n"))
        .hasMessageContaining("--no-input-header");
    assertThatThrownBy(() -> csv.read(PEOPLE, "1,Zoé\n2,name\n"))
        .hasMessageContaining("--no-input-header");
  }

  @Test
  void pathsFindDottedColumnsAndLookInsideJsonCells() {
    RecordSchema schema =
        schema(
            "x Long 'path':'$.p.x'",
            "last String 'path':'$.t[-1]'",
            "deep Long 'path':'$.p.q.z'",
            "gone Long 'default':7");
    assertThat(
            csv.read(
                schema,
                "P.X,t,p.q\n1,\"[\"\"a\"\",\"\"b\"\"]\",\"{\"\"z\"\":3}\"\n,,\n",
                "keep-empty-rows=true"))
        .isEqualTo(
            "{'x':1,'last':'b','deep':3,'gone':7} {'x':null,'last':null,'deep':null,'gone':7}");
  }

  @Test
  void dottedColumnsFillNestedRecords() {
    Type point =
        Type.record(
            List.of(
                Field.of("x", Type.of(Kind.LONG).withNullable(false)),
                Field.of("y", Type.of(Kind.LONG).withNullable(false))
                    .withDefault(new Field.Default("9", false))));
    RecordSchema schema =
        RecordSchema.of(
            RecordSchema.Origin.DECLARED,
            List.of(Field.of("id", Type.of(Kind.LONG)), Field.of("p", point)));
    String expected = "{'id':1,'p':{'x':2,'y':9}} {'id':3,'p':null}";
    assertThat(csv.read(schema, "p.y,p.x,id\n,2,1\n,,3\n")).isEqualTo(expected);
    assertThat(csv.read(schema, "1,2,\n3,,\n", "input-header=false")).isEqualTo(expected);
    assertThat(csv.read(schema, "id,p\n1,{\"x\":2}\n3,\n")).isEqualTo(expected);
    assertThatThrownBy(() -> csv.read(schema, "id,p.x,p.y\n1,,5\n"))
        .hasMessageContaining("line 2, field p.x");
  }

  @Test
  void extraColumnsAreIgnoredUnlessRefused() {
    String file = "id,x,name,\n1,a,Zoé,\n2,b,Bo,\n";
    assertThat(csv.read(PEOPLE, file)).isEqualTo(CLEAN);
    assertThatThrownBy(() -> csv.read(PEOPLE, file, "on-extra-field=reject"))
        .hasMessageContaining("line 2, field x");
    assertThat(csv.read(PEOPLE, "id,name,\n1,Zoé,\n2,Bo,\n", "on-extra-field=reject"))
        .isEqualTo(CLEAN);
  }

  @Test
  void aBadRowIsOneRejectWithItsOwnLine() throws IOException {
    String file = "id,name\n1,\"a\nb\"\n2,x,y\n3\n4,\"q\"r\n5,thé\nsix,z\n7,ok\n";
    for (String size : List.of("9", "1m")) {
      Path out = directory.resolve(size + "out.csv");
      Runs.convert(
          FileInput.from(csv.file(".csv", file.getBytes(ISO_8859_1)))
              .withSchema(PEOPLE)
              .withOptions(CsvFiles.options("split-size=" + size))
              .withErrorPolicy(ErrorPolicy.CONTINUE),
          FileOutput.to(out.toString()));
      assertThat(out).hasContent("1,\"a\nb\"\n7,ok\n");
      List<String> rejects = Files.readAllLines(Path.of(out + ".rejects.jsonl"));
      assertThat(rejects).hasSize(5);
      assertThat(rejects.get(0))
          .contains("found 3 cells", "\"original\":\"2,x,y\"", "\"offset\":16,\"line\":4");
      assertThat(rejects.get(1)).contains("--on-short-row null", "\"line\":5");
      assertThat(rejects.get(2)).contains("closing quote", "\"line\":6");
      assertThat(rejects.get(3)).contains("--charset", "\"line\":7");
      assertThat(rejects.get(4)).contains("\"field\":\"id\"", "\"line\":8");
    }
    assertThat(csv.read(PEOPLE, "id,name\n3\n", "on-short-row=null"))
        .isEqualTo("{'id':3,'name':null}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,a\n2,\"b\n3,c\n",
        "id,name\n1,a\n2,\"b\n3,\"c\"\n4,d\n",
        "id,name\n1,a\n2,\"b"
      })
  void anUnclosedQuoteFailsUnderEveryPolicy(String file) {
    for (ErrorPolicy policy : ErrorPolicy.values()) {
      assertThatThrownBy(() -> CsvFiles.read(csv.input(file).withErrorPolicy(policy)))
          .hasMessageContainingAll("line 3", "not closed");
    }
    assertThat(csv.read(file, "input-quote=none")).contains("{'id':2,'name':'\\'b'}");
  }

  @Test
  void limitsAreNamed() {
    for (int length : new int[] {200, 400_000}) {
      String big = "x".repeat(length);
      FileInput input =
          csv.input("id,name\r\n1,Zoé\r\n9," + big + "\r\n2,Bo\r\n", "max-record-size=100");
      assertThatThrownBy(() -> CsvFiles.read(input))
          .hasMessageContainingAll("line 3", "--max-record-size");
      assertThat(CsvFiles.read(input.withErrorPolicy(ErrorPolicy.IGNORE))).isEqualTo(CLEAN);
      FileInput open =
          csv.input("id,name\n9,\"\n" + big, "max-record-size=100")
              .withErrorPolicy(ErrorPolicy.IGNORE);
      assertThatThrownBy(() -> CsvFiles.read(open))
          .hasMessageContainingAll("line 2", "--max-record-size", "not closed");
    }
    assertThatThrownBy(() -> csv.read("a,".repeat(20_000) + "\n"))
        .hasMessageContaining("10000 columns");
    assertThatThrownBy(() -> csv.read("a\n1\n" + ",".repeat(20_000)))
        .hasMessageContaining("found 20001 cells");
  }

  @Test
  void aTableIsKnownWithNoExtension() {
    assertThat(
            CsvFiles.read(
                FileInput.from(csv.file(".txt", "\uFEFFid;name\n1;Zoé\n2;Bo\n".getBytes(UTF_8)))))
        .isEqualTo(CLEAN);
    assertThatThrownBy(
            () ->
                CsvFiles.read(
                    FileInput.from(csv.file(".txt", "Dear Bo, hello\nand bye\n".getBytes(UTF_8)))))
        .hasMessageContaining("--from");
  }
}
