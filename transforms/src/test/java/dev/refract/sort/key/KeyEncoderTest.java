package dev.refract.sort.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.job.LocalReader;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules for values whose type the user did not declare, or that have no single one. */
class KeyEncoderTest {
  @TempDir Path dir;

  @Test
  void numbersWithNoSchemaOrderByValueAndTieWhateverTheirSpelling() throws IOException {
    assertThat(ranks(input("10", "9", "1.10", "1.1", "-2", "1e1"), "", "v"))
        .containsExactly(3, 2, 1, 1, 0, 3);
  }

  @Test
  void groupsWithNoSchemaAreEqualOnlyInText() throws IOException {
    assertThat(ranks(input("10", "1.10", "1.1", "1.10", "9"), "v", ""))
        .containsExactly(3, 1, 0, 1, 2);
    assertThat(ranks(input("0", "-0", "0", "-1"), "v", "")).containsExactly(2, 1, 2, 0);
  }

  @Test
  void declaredDecimalsGroupByValue() throws IOException {
    FileInput input = input("1.10", "1.1", "0.5").withSchema(Runs.schema("v Decimal"));
    assertThat(ranks(input, "v", "")).containsExactly(1, 1, 0);
  }

  @Test
  void numbersTooLongForADoubleKeepTheirOrder() throws IOException {
    assertThat(ranks(input("90071992547409930001", "90071992547409930000", "0.5"), "", "v"))
        .containsExactly(2, 1, 0);
  }

  @Test
  void anOrderFieldThatMixesNumbersAndTextIsRefusedUnlessTakenAsText() throws IOException {
    FileInput input = input("10", "\"n/a\"", "9", "null");
    assertThatThrownBy(() -> ranks(input, "", "v"))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("\"n/a\"", "v:text", "--schema", "format");
    assertThat(ranks(input, "", "v:text")).containsExactly(0, 2, 1, 3);
    assertThat(ranks(input, "v", "")).containsExactly(0, 2, 1, 3);
  }

  @Test
  void valuesInsideAJsonFieldOrderByTheirOwnTypes() throws IOException {
    FileInput input =
        input(
                "{\"n\":10}",
                "{\"n\":9.5}",
                "{}",
                "{\"n\":\"\\u0061\"}",
                "{\"n\":\"B\"}",
                "{\"n\":true}")
            .withSchema(Runs.schema("v Json"));
    assertThat(ranks(input, "", "$.v.n")).containsExactly(2, 1, 5, 4, 3, 0);
    assertThat(ranks(input, "", "v.n:text")).containsExactly(0, 1, 5, 3, 2, 4);
  }

  @Test
  void pathsReachIntoObjectsAndArrays() throws IOException {
    FileInput input = input("{\"a\":[1,30]}", "{\"a\":[2,4]}", "null", "{\"a\":[]}");
    assertThat(ranks(input, "", "$.v.a[-1]:nulls-first")).containsExactly(2, 1, 0, 0);
  }

  @Test
  void theNumbersOfAUnionOrderByValueAcrossBranches() throws IOException {
    Type union =
        Type.union(List.of(Type.of(Kind.LONG), Type.of(Kind.STRING), Type.of(Kind.DOUBLE)));
    FileInput input =
        input("3", "2.5", "\"x\"", "-1", "-0.0", "0", "3.0")
            .withSchema(
                RecordSchema.of(RecordSchema.Origin.DECLARED, List.of(Field.of("v", union))));
    assertThat(ranks(input, "", "v")).containsExactly(4, 3, 5, 0, 1, 2, 4);
  }

  @Test
  void refusesWhatItCannotFindOrOrder() {
    Type text = Type.of(Kind.STRING);
    Type type = Type.record(List.of(Field.of("m", Type.list(Type.map(text, text)))));
    assertThatThrownBy(() -> KeyEncoder.of(SortOrder.of("", "m"), type))
        .hasMessageContaining("a map has no order");
    assertThatThrownBy(() -> KeyEncoder.of(SortOrder.of("", "m desc"), type))
        .hasMessageContainingAll("no field m desc", "their fields are m", ":desc");
  }

  private FileInput input(String... values) throws IOException {
    Path file = dir.resolve("in.jsonl");
    Files.write(file, Stream.of(values).map(value -> "{\"v\":" + value + "}").toList());
    return FileInput.from(file.toString());
  }

  /** Each record's place among the distinct keys. */
  private static List<Integer> ranks(FileInput input, String groupBy, String orderBy) {
    LocalReader reader = LocalReader.of(input.spec());
    KeyEncoder encoder = KeyEncoder.of(SortOrder.of(groupBy, orderBy), reader.schema().type());
    List<byte[]> keys = new ArrayList<>();
    reader.read(
        Demand.TEXT.withValuesOf(encoder.fields()),
        record -> {
          ByteBuilder key = new ByteBuilder();
          encoder.encode(record.root(), key);
          keys.add(key.toByteArray());
        });
    TreeSet<byte[]> distinct = new TreeSet<>(Arrays::compareUnsigned);
    distinct.addAll(keys);
    return keys.stream().map(key -> distinct.headSet(key).size()).toList();
  }
}
