package dev.refract.format.parquet;

import static dev.refract.format.parquet.ParquetFiles.input;
import static dev.refract.format.parquet.ParquetFiles.json;
import static dev.refract.format.parquet.ParquetFiles.records;
import static dev.refract.format.parquet.ParquetFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.input.InputFile;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FileDetails;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Parquet has no type for comes back unchanged, and what it cannot hold is refused. */
class ParquetOutputTest {
  @TempDir Path directory;

  private FileInput typed(Type type, String... lines) throws IOException {
    return json(directory, lines)
        .withSchema(RecordSchema.of(RecordSchema.Origin.DECLARED, List.of(Field.of("v", type))));
  }

  @Test
  void mixedValuesKeepTheirTypes() throws IOException {
    String[] lines = {
      "{'v':1,'l':[true,'x',null],'e':{}}",
      "{'v':'1','l':[],'e':null}",
      "{'v':{'a':[]},'l':null,'e':{}}",
      "{'v':null,'l':[2],'e':{}}"
    };
    assertThat(records(write(json(directory, lines), directory))).containsExactly(lines);
  }

  @Test
  void decimalsAsTextKeepTheirScaleInEveryCopy() throws IOException {
    String[] lines = {
      "{'v':12.10}", "{'v':-0.000000000000000000000000000000000000000000001}", "{'v':7}"
    };
    Path first = write(typed(Type.of(Kind.DECIMAL), lines), directory, "decimal-type", "text");
    Path file = write(input(first), directory);

    assertThat(records(file)).containsExactly(lines);
    assertThat(LocalReader.of(input(file).spec()).schema().type().member(0).kind())
        .isEqualTo(Kind.DECIMAL);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 9, 10, 18, 19, 38, 39, 76, 77, 300})
  void decimalsOfEachPrecisionHoldTheirExtremes(int digits) throws IOException {
    String[] lines = {
      "{'v':" + "9".repeat(digits) + "}", "{'v':-" + "9".repeat(digits) + "}", "{'v':0}", "{'v':-1}"
    };
    assertThat(records(write(typed(Type.decimal(digits, 0), lines), directory)))
        .containsExactly(lines);
  }

  @Test
  void recordsThatAreEmptyOrContainThemselvesBecomeJson() throws IOException {
    Type node =
        Type.record(
            "node",
            self -> List.of(Field.of("none", Type.record(List.of())), Field.of("next", self)));
    String line = "{'v':{'none':{},'next':{'none':null,'next':{'none':{},'next':null}}}}";
    assertThat(records(write(typed(node, line), directory))).containsExactly(line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Decimal   | 1.005                            | decimal-type   | 5,2    | found 1.005, expected Decimal(5,2)
          Decimal   | 1000.00                          | decimal-type   | 5,2    | found 1000.00, expected Decimal(5,2)
          Timestamp | '2020-01-01T00:00:00.000000001Z' | codec          | none   | --timestamp-unit nanos
          Decimal   | 0.0000000000000000001            | codec          | none   | --decimal-type text
          Timestamp | '9999-12-31T00:00:00Z'           | timestamp-unit | nanos  | --timestamp-unit micros
          """)
  void nothingIsRoundedOrCut(
      String type, String value, String option, String setting, String reason) throws IOException {
    FileInput input = json(directory, "{'v':" + value + "}").withSchema(Runs.schema("v " + type));
    assertThatThrownBy(() -> write(input, directory, option, setting))
        .isInstanceOf(FailedRunException.class)
        .hasMessageContainingAll("line 1, field v", reason);
  }

  @Test
  void timestampsAreExactInEitherUnit() throws IOException {
    String[] fine = {
      "{'v':'1677-09-21T00:12:43.145224192Z'}", "{'v':'2262-04-11T23:47:16.854775807Z'}"
    };
    String far = "{'v':'9999-12-31T23:59:59.999999Z'}";

    assertThat(
            records(
                write(typed(Type.of(Kind.INSTANT), fine), directory, "timestamp-unit", "nanos")))
        .containsExactly(fine);
    assertThat(records(write(typed(Type.of(Kind.INSTANT), far), directory))).containsExactly(far);
  }

  @Test
  void anInferredNumberTooWideForSparkIsText() throws Exception {
    String line = "{'v':" + "9".repeat(39) + "}";
    Path file = write(json(directory, line), directory);
    assertThat(records(file)).containsExactly(line);
    assertThat(DuckDb.run("SELECT typeof(v), v FROM '" + file + "'"))
        .containsExactly("VARCHAR|" + "9".repeat(39));
  }

  @ParameterizedTest
  @CsvSource({"codec, lz4", "decimal-type, 2", "decimal-type, '2,3'", "timestamp-unit, days"})
  void aWrongOptionIsNamed(String option, String value) throws IOException {
    FileInput input = json(directory, "{'v':1}");
    assertThatThrownBy(() -> write(input, directory, option, value))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageStartingWith("--" + option + " is " + value + ", expected");
  }

  @Test
  void describesAFileFromItsFooter() throws IOException {
    Path file = write(json(directory, "{'v':1}", "{'v':'x'}"), directory, "codec", "zstd");
    Path unnamed = Files.move(file, directory.resolve("data"));
    InputFile found = LocalReader.of(input(unnamed).spec()).files().get(0);
    FileDetails details = found.format().describe(found, FormatOptions.NONE);

    assertThat(details.codec()).isEqualTo("zstd");
    assertThat(details.records()).hasValue(2);
    assertThat(details.layout()).containsEntry("row groups", "1");
    assertThat(details.metadata()).isEqualTo(Map.of("refract.type.v", "union"));
  }
}
