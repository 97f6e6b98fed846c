package dev.refract.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.job.LocalReader;
import dev.refract.generate.GenerateFiles;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.TypeNames;
import dev.refract.schemas.file.SchemaPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A schema.json's types, through whole files. */
class DeclaredTypesTest {
  private static final List<String> TYPES =
      List.of(
          ("Boolean Byte Short Integer Long UInt8 UInt16 UInt32 UInt64 Float Double Decimal"
                  + " Decimal(12,2) TextDecimal Character String Uuid Enum Json Bytes Fixed(4) Null Date"
                  + " Timestamp Timestamp(3) Timestamp(9) Int96 LocalDate LocalTime LocalTime(3) LocalTime(9)"
                  + " LocalDateTime LocalDateTime(9)")
              .split(" "));

  @TempDir Path directory;

  private String path(String name) {
    return directory.resolve(name).toString();
  }

  private FileInput file(String name, String text) throws IOException {
    return FileInput.from(Files.writeString(directory.resolve(name), text).toString());
  }

  private FileInput convert(FileInput input, String name) {
    Runs.convert(input, FileOutput.to(path(name)));
    return FileInput.from(path(name));
  }

  private static List<String> typesOf(FileInput input) {
    return LocalReader.of(input.spec()).schema().fields().stream()
        .map(field -> TypeNames.of(field.type()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro"})
  void aPrintedSchemaKeepsEveryStoredType(String format) {
    RecordSchema all =
        Runs.schema(
            IntStream.range(0, TYPES.size())
                .mapToObj(i -> "f" + i + " " + TYPES.get(i))
                .toArray(String[]::new));
    Runs.run(GenerateFiles.of(all, 50, FileOutput.to(path("stored." + format))));
    FileInput stored = FileInput.from(path("stored." + format));
    RecordSchema printed =
        RecordSchema.parse(SchemaPrinter.toJson(LocalReader.of(stored.spec()).schema()));

    FileInput direct = convert(stored.withSchema(printed), "direct." + format);
    FileInput throughText =
        convert(convert(stored, "text.csv").withSchema(printed), "text." + format);

    assertThat(typesOf(stored))
        .contains("Decimal(12,2)", "LocalDate", "Timestamp(9)", "Timestamp(3)");
    for (FileInput again : List.of(direct, throughText)) {
      assertThat(typesOf(again)).isEqualTo(typesOf(stored));
      assertThat(Runs.records(again)).hasSize(50).isEqualTo(Runs.records(stored));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet", "avro"})
  void anEpochIsReadInItsUnitOrNotAtAll(String format) throws IOException {
    FileInput numbers = convert(file("in.jsonl", "{\"at\":1709287200}"), "numbers." + format);

    assertThat(Runs.records(numbers.withSchema(Runs.schema("at Timestamp 'epoch':'seconds'"))))
        .containsExactly("{\"at\":\"2024-03-01T10:00:00Z\"}");
    assertThatThrownBy(() -> Runs.records(numbers.withSchema(Runs.schema("at Timestamp"))))
        .hasMessageContaining("\"epoch\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro"})
  void aDayIsStoredAsADayInAnyZone(String format) throws IOException {
    RecordSchema tokyo =
        RecordSchema.parse(
            "{\"timeZone\":\"Asia/Tokyo\",\"fields\":[{\"name\":\"d\",\"type\":\"Date\"}]}");
    FileInput stored =
        convert(file("in.jsonl", "{\"d\":\"2024-03-01\"}").withSchema(tokyo), "day." + format);

    assertThat(LocalReader.of(stored.spec()).schema().type().member(0).kind())
        .isEqualTo(Kind.LOCAL_DATE);
    assertThat(Runs.records(stored)).containsExactly("{\"d\":\"2024-03-01\"}");
    assertThat(Runs.records(stored.withSchema(tokyo))).containsExactly("{\"d\":\"01/03/2024\"}");
  }

  @Test
  void onlyTextUnderASpeltOutFormatCutsATimeOfDay() throws IOException {
    FileInput time = file("in.jsonl", "{\"d\":\"2024-02-29T23:30-01:00\"}");
    FileInput spelt = time.withSchema(Runs.schema("d Date 'format':'dd/MM/yyyy'"));

    convert(spelt, "cut.csv");
    assertThat(directory.resolve("cut.csv")).hasContent("01/03/2024");
    for (String name : List.of("no.parquet", "no.avro")) {
      assertThatThrownBy(() -> convert(spelt, name)).hasMessageContaining("time of day");
    }
    assertThatThrownBy(() -> convert(time.withSchema(Runs.schema("d Date")), "no.csv"))
        .hasMessageContaining("time of day");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet", "avro"})
  void formattedValuesReadBackFromEveryFormat(String format) {
    RecordSchema schema =
        Runs.schema(
                "price Decimal(9,2) 'format':'$#,##0.00'",
                "text TextDecimal 'format':'#,##0.00'",
                "share Double 'format':'0.0%','constraints':{'maxValue':1}",
                "whole Double 'format':'#,##0'",
                "count Long 'format':'#,##0'",
                "paid Boolean 'format':'oui/non'",
                "at Timestamp 'format':'EEE, d MMM yyyy HH:mm[:ss]'")
            .withSettings(Map.of(RecordSchema.HEADER, "true"));
    Runs.run(GenerateFiles.of(schema, 50, FileOutput.to(path("expected.jsonl"))));
    Runs.run(GenerateFiles.of(schema, 50, FileOutput.to(path("written." + format))));

    assertThat(Runs.records(FileInput.from(path("written." + format)).withSchema(schema)))
        .hasSize(50)
        .doesNotHaveDuplicates()
        .isEqualTo(Runs.records(FileInput.from(path("expected.jsonl")).withSchema(schema)));
  }
}
