package dev.refract.runners.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The note on a schema field that no record has. */
class UnmatchedFieldsIT {
  private static final String SCHEMA =
      """
      {"fields": [
        {"name": "id", "type": "Long"},
        {"name": "gone", "type": "Long"},
        {"name": "nmae", "type": "String"},
        {"name": "city", "type": "String"},
        {"name": "first", "type": "String", "path": "$.itmes[0]"},
        {"name": "weight", "type": "Long"}
      ]}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"convert - --from jsonl <in.jsonl", "sort in.avro --order-by id"})
  void namesTheNearestPath(String command, @TempDir Path dir) throws Exception {
    Shell shell = new Shell(dir);
    Files.writeString(dir.resolve("schema.json"), SCHEMA);
    Files.writeString(
        dir.resolve("in.jsonl"),
        "{'id':1,'gone':null,'name':'a','user':{'city':'b'},'items':['c']}".replace('\'', '"'));
    shell.output("./refract convert in.jsonl -o in.avro");
    assertThat(shell.output("./refract " + command + " --schema schema.json -o out.csv"))
        .isEqualTo(
            """
            refract: note: no record has the field nmae; did you mean "path": "$.name"?
            refract: note: no record has the field city; did you mean "path": "$.user.city"?
            refract: note: no record has the field first at $.itmes[0]; did you mean "path": "$.items[0]"?
            refract: note: no record has the field weight
            refract: 1 read, 1 written, 0 rejected
            """);
  }
}
