package dev.refract.files.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.job.LocalReader;
import dev.refract.files.job.MatchFiles;
import dev.refract.files.storage.ObjectStore;
import dev.refract.format.FormatOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest {
  private static final String ONE = "{\"v\":1}\n";

  private Tree tree;

  @BeforeEach
  void start(@TempDir Path dir) {
    tree = new Tree(dir);
  }

  private void write(String... directories) throws IOException {
    for (String directory : directories) {
      tree.write(directory + "/f.jsonl", ONE);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "csv", "avro", "parquet"})
  void directoriesAreFieldsAfterTheFilesOwnEvenWhereRecordsCouldBeCopied(String format)
      throws IOException {
    tree.write("one.jsonl", ONE);
    byte[] content = tree.formatted("one.jsonl", format);
    tree.write("t/dt=2024-01-02/n=5/f." + format, content);
    tree.write("t/dt=__HIVE_DEFAULT_PARTITION__/n=6/f." + format, content);
    Runs.convert(tree.input("t"), FileOutput.to(tree.path("out." + format)));
    assertThat(tree.records("out." + format))
        .containsExactly("{'v':1,'dt':'2024-01-02','n':5}", "{'v':1,'dt':null,'n':6}");
    assertThat(
            Tree.records(
                tree.input("t")
                    .withSchema(Runs.schema("N String", "v Long", "dt String 'default':'x'"))))
        .containsExactly("{'N':'5','v':1,'dt':'2024-01-02'}", "{'N':'6','v':1,'dt':'x'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "1|2|Long|1|2",
        "007|8|String|'007'|'8'",
        "1.50|2|Double|1.50|2",
        "12E5|3|String|'12E5'|'3'",
        "false|true|Boolean|false|true",
        "2024-01-01|2024-02-29|LocalDate|'2024-01-01'|'2024-02-29'",
        "2023-02-29|2024-02-29|String|'2023-02-29'|'2024-02-29'",
        "%2F..%3D%25%C3%A9|a+b 100%|String|'/..=%é'|'a+b 100%'",
        "\"\"|1|String|''|'1'"
      })
  void valuesAreTypedAndNeverAltered(String a, String b, String type, String first, String second)
      throws IOException {
    write("t/_x=" + a, "t/_x=" + b);
    assertThat(LocalReader.of(tree.input("t").spec()).schema().fields().get(1).type())
        .hasToString(type);
    assertThat(tree.records("t"))
        .containsExactly("{'v':1,'_x':" + first + "}", "{'v':1,'_x':" + second + "}");
  }

  @Test
  void aDirectoryThatTheUserTypedIsAFieldOnlyIfNamed() throws IOException {
    write("t/a=1/b=2/c=3");
    assertThat(tree.records("t/a=1")).containsExactly("{'v':1,'b':2,'c':3}");
    assertThat(tree.records("t/a=*/b=2/*/f.jsonl")).containsExactly("{'v':1,'a':1,'c':3}");
    FileInput file = tree.input("t/a=1/b=2/c=3/f.jsonl");
    assertThat(Tree.records(file)).containsExactly("{'v':1}");
    assertThat(Tree.records(file.withSchema(Runs.schema("b Long", "v Long"))))
        .containsExactly("{'b':2,'v':1}");
    write("t/a=2");
    assertThat(MatchFiles.of(tree.input("t/a=1", "t/a=2").spec()).match().partitionFields().notes())
        .singleElement()
        .asString()
        .contains("a=", "quote the wildcard");
  }

  @Test
  void rowsWithNoHeaderMayLackTheSchemasLastFieldsAsInHive() throws IOException {
    tree.write("t/p=7/000000_0", "1,a\n2,b\n");
    tree.write("t/p=8/000000_0", "3,c,8\n");
    FileInput input =
        tree.input("t")
            .withFormat("csv")
            .withSchema(Runs.schema("id Long", "s String", "p Long"))
            .withOptions(FormatOptions.NONE.with("input-header", "false"));
    assertThat(Tree.records(input))
        .containsExactly(
            "{'id':1,'s':'a','p':7}", "{'id':2,'s':'b','p':7}", "{'id':3,'s':'c','p':8}");
  }

  @Test
  void aFileAboveALevelHasNullForIt() throws IOException {
    write("t", "t/a=1", "t/a=2/plain/b=x");
    assertThat(tree.records("t"))
        .containsExactly(
            "{'v':1,'a':1,'b':null}", "{'v':1,'a':2,'b':'x'}", "{'v':1,'a':null,'b':null}");
  }

  @Test
  void aFieldThatTheFileHoldsTooMustAgree() throws IOException {
    tree.write("t/v=01/f.jsonl", "{\"v\":1,\"w\":1}\n{\"w\":2}\n");
    assertThat(tree.records("t")).containsExactly("{'v':1,'w':1}", "{'v':1,'w':2}");
    write("t/v=2");
    assertThatThrownBy(() -> tree.records("t")).hasMessageContainingAll("\"1\"", "directory v=2");
    assertThat(Tree.records(tree.input("t/v=2").withSchema(Runs.schema("v Long"))))
        .containsExactly("{'v':1}");
  }

  @Test
  void aValueThatTheSchemaCannotHoldOrThatIsGivenTwiceIsRefused() throws IOException {
    write("t/a=x", "u/a=1/a=2");
    assertThatThrownBy(
            () -> Tree.records(tree.input("t").withSchema(Runs.schema("v Long", "a Long"))))
        .hasMessageContainingAll("field a", "name of its directory");
    assertThatThrownBy(() -> tree.records("u")).hasMessageContaining("a different value");
  }

  @Test
  void anObjectStoreIsReadInTheSameWay() {
    ObjectStore.reset();
    byte[] one = ONE.getBytes(UTF_8);
    for (String name : List.of("a=1/f.jsonl", "a=2/f.jsonl", "_temporary/0/a=3/f.jsonl")) {
      ObjectStore.BLOBS.put("store://b/t/" + name, new ObjectStore.Blob(one, one.length, 0));
    }
    for (String input : List.of("t", "t/", "t/*", "t/**/*.jsonl")) {
      assertThat(Tree.records(FileInput.from("store://b/" + input)))
          .containsExactly("{'v':1,'a':1}", "{'v':1,'a':2}");
    }
    ObjectStore.BLOBS.put("store://b/t/a=2/f.jsonl", new ObjectStore.Blob(one, 5, 0));
    assertThatThrownBy(() -> Tree.records(FileInput.from("store://b/t")))
        .hasMessageContaining("Content-Encoding");
  }
}
