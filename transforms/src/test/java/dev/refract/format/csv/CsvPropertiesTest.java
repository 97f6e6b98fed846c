package dev.refract.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.refract.Runs;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.input.InputFile;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables and random damage, from fixed seeds, beside FastCSV and DuckDB. */
class CsvPropertiesTest {
  private static final RecordSchema TEXTS = Runs.schema("a String", "b String", "c String");
  private static final String KEEP = "keep-empty-rows=true";
  private static final List<String> PIECES =
      List.of(
          "\"",
          "\"",
          ",",
          "\n",
          "\n",
          "\r",
          "\r\n",
          " ",
          ";",
          "\t",
          "x",
          "é",
          "😀",
          "\\",
          "longer text");

  private final CsvFiles csv;

  CsvPropertiesTest(@TempDir Path directory) {
    csv = new CsvFiles(directory);
  }

  private static String text(Random random, int pieces) {
    return random
        .ints(pieces, 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static List<List<@Nullable String>> table(Random random, int rows) {
    List<List<@Nullable String>> table = new ArrayList<>();
    for (int i = 0; i < rows; i++) {
      List<@Nullable String> row = new ArrayList<>();
      for (int cell = 0; cell < 3; cell++) {
        row.add(random.nextInt(5) == 0 ? null : text(random, random.nextInt(5)));
      }
      table.add(row);
    }
    return table;
  }

  private static String byFastCsv(List<List<@Nullable String>> table, Random random)
      throws IOException {
    StringWriter text = new StringWriter();
    try (CsvWriter writer =
        CsvWriter.builder()
            .fieldSeparator(",;\t|".charAt(random.nextInt(4)))
            .lineDelimiter(
                List.of(LineDelimiter.LF, LineDelimiter.CR, LineDelimiter.CRLF)
                    .get(random.nextInt(3)))
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(text)) {
      writer.writeRecord("a", "b", "c");
      table.forEach(writer::writeRecord);
    }
    return text.toString();
  }

  private static List<List<@Nullable String>> cells(FileInput input) {
    List<List<@Nullable String>> table = new ArrayList<>();
    LocalReader.of(input.spec())
        .read(
            Demand.VALUES,
            record -> {
              List<@Nullable String> row = new ArrayList<>();
              for (int i = 0; i < 3; i++) {
                row.add(record.field(i).isNull() ? null : record.field(i).getString());
              }
              table.add(row);
            });
    return table;
  }

  @Test
  void aLineIsNotTakenForARecord() {
    String file = "k,v\n1,\"up\ndown\"\n2,z";
    for (int size = 1; size <= file.length(); size++) {
      assertThat(csv.read(file, "split-size=" + size))
          .isEqualTo("{'k':1,'v':'up\\ndown'} {'k':2,'v':'z'}");
    }
  }

  @RepeatedTest(40)
  void whatFastCsvWroteIsReadAtAnySplitSize(RepetitionInfo seed) throws IOException {
    Random random = new Random(seed.getCurrentRepetition());
    List<List<@Nullable String>> table = table(random, 12);
    String file = byFastCsv(table, random);
    for (int size : new int[] {1, 2 + random.nextInt(60), 1 << 20}) {
      assertThat(cells(csv.input(file, KEEP, "split-size=" + size))).isEqualTo(table);
    }
  }

  @Test
  void aLargeFileIsSplitWhetherOrNotItHasQuotes() throws IOException {
    Random random = new Random(1);
    List<List<@Nullable String>> table = table(random, 20_000);
    String quoted = byFastCsv(table, random);
    assertThat(cells(csv.input(quoted, KEEP, "split-size=150k"))).isEqualTo(table);
    for (String file : List.of(quoted, "a,b\n" + "1,2\n".repeat(100_000))) {
      InputFile input = LocalReader.of(csv.input(file).spec()).files().get(0);
      assertThat(
              new CsvFormat().splitOffsets(input, input.size() / 8 + 1, FormatOptions.NONE, null))
          .hasSize(8);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "keep-empty-rows=true",
        "input-escape=\\",
        "input-escape=\\ input-quote=none null=é",
        "comment=; skip-last-lines=1",
        "comment=\" input-escape=\\ skip-last-lines=3 skip-lines=0",
        "input-separator=,;, comment=é"
      })
  void damageHasTheSameOutcomeAtAnySplitSize(String options) {
    Random random = new Random(2);
    String separator = options.contains(",;,") ? ",;," : ",";
    Set<Boolean> failed = new HashSet<>();
    for (int i = 0; i < 200; i++) {
      String text = "a,b,c\n" + text(random, 40).replace("x", ",x,").replace("😀", "\\\n");
      String path = csv.file(text.replace(",", separator));
      ErrorPolicy policy = i % 4 == 0 ? ErrorPolicy.FAIL : ErrorPolicy.IGNORE;
      FileInput input = FileInput.from(path).withSchema(TEXTS).withErrorPolicy(policy);
      String whole = outcome(input, options, 1 << 20);
      assertThat(outcome(input, options, 1 + random.nextInt(20))).as(text).isEqualTo(whole);
      failed.add(whole.startsWith(path));
    }
    assertThat(failed).hasSize(2);
  }

  private static String outcome(FileInput input, String options, int splitSize) {
    return CsvFiles.outcome(
        input.withOptions(
            CsvFiles.options((options + " on-short-row=null split-size=" + splitSize).split(" "))));
  }

  @RepeatedTest(20)
  void aDumpIsReadAtAnySplitSize(RepetitionInfo seed) {
    Random random = new Random(seed.getCurrentRepetition());
    List<List<@Nullable String>> table = table(random, 12);
    StringBuilder dump = new StringBuilder("a\tb\tc\n");
    for (List<@Nullable String> row : table) {
      dump.append(
          row.stream().map(CsvPropertiesTest::dumped).collect(Collectors.joining("\t", "", "\n")));
    }
    for (int size : new int[] {1, 2 + random.nextInt(60), 1 << 20}) {
      FileInput input =
          csv.tsv(
              dump + "-- 12 rows\n", "input-escape=\\", "skip-last-lines=1", "split-size=" + size);
      assertThat(cells(input.withSchema(TEXTS))).isEqualTo(table);
    }
  }

  /** As MySQL writes a value, but for a CR that no LF follows, which is as Postgres writes it. */
  private static String dumped(@Nullable String cell) {
    return cell == null
        ? "\\N"
        : cell.replaceAll("[\\\\\t\n]", "\\\\$0").replaceAll("\r(?!\\\\\n)", "\\\\r");
  }

  @Test
  void duckDbReadsOurOutputToTheSameValues() throws IOException, SQLException {
    Random random = new Random(3);
    List<List<@Nullable String>> table = table(random, 2000);
    String ours = CsvFiles.write(csv.input(byFastCsv(table, random), KEEP), "csv");
    assertThat(cells(csv.input(ours, KEEP))).isEqualTo(table);

    List<List<@Nullable String>> byDuckDb = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement query = duckDb.createStatement();
        ResultSet rows =
            query.executeQuery(
                "FROM read_csv('"
                    + csv.file(ours)
                    + "', header = true, allow_quoted_nulls = false)")) {
      while (rows.next()) {
        byDuckDb.add(Arrays.asList(rows.getString("a"), rows.getString("b"), rows.getString("c")));
      }
    }
    assertThat(byDuckDb).isEqualTo(table);
  }

  @Test
  void duckDbReadsOurTypedValues() throws IOException, SQLException {
    FileInput json =
        csv.json(
                "{'n':9007199254740993,'d':1e-7,'m':12.10,'b':true,'t':'2024-02-29T01:02:03.000004Z','j':{'k':['a,b']}}")
            .withSchema(
                Runs.schema(
                    "n Long", "d Double", "m Decimal", "b Boolean", "t Timestamp", "j Json"));
    String file = csv.file(CsvFiles.write(json, "csv", "header=true"));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement query = duckDb.createStatement();
        ResultSet row =
            query.executeQuery("SELECT n, d, m, b, epoch_us(t), j FROM read_csv('" + file + "')")) {
      assertThat(row.next()).isTrue();
      assertThat(
              List.of(
                  row.getObject(1),
                  row.getObject(2),
                  row.getObject(3),
                  row.getObject(4),
                  row.getObject(5),
                  row.getObject(6)))
          .containsExactly(
              9007199254740993L, 1e-7, 12.1, true, 1709168523000004L, "{\"k\":[\"a,b\"]}");
    }
  }
}
