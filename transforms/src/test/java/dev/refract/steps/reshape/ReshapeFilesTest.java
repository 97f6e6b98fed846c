package dev.refract.steps.reshape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.Runs;
import dev.refract.files.ConvertFiles;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.sort.SortFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps in whole runs. */
class ReshapeFilesTest {
  private static final String WINDOW =
      " OVER (PARTITION BY j ORDER BY d, id ROWS UNBOUNDED PRECEDING)";

  @TempDir Path dir;

  /**
   * One column of ours, and DuckDB's query for it. Its windows cannot nest, so it has a subquery.
   */
  private record Case(String ours, String inner, String outer) {}

  @ParameterizedTest
  @ValueSource(ints = {1000, 7000, 1 << 20})
  void groupFunctionsAgreeWithDuckDbsWindows(int splitSize) throws IOException, SQLException {
    RandomExpressions generator = new RandomExpressions(new Random(splitSize));
    List<List<String>> rows = Stream.generate(generator::row).limit(300).toList();
    List<Case> cases = new ArrayList<>();
    cases.add(new Case("row_number()", "row_number()" + WINDOW, "v"));
    cases.add(
        new Case(
            "running_sum(CASE WHEN epoch(ts) - epoch(lag(ts)) > 1800 THEN 1 ELSE 0 END)",
            "lag(ts)" + WINDOW,
            "sum(CASE WHEN epoch(ts) - epoch(v) > 1800 THEN 1 ELSE 0 END)" + WINDOW));
    for (int i = 0; i < 8; i++) {
      String any = generator.any(2);
      String number = generator.expression('N', 1, 1);
      String condition = generator.expression('B', 1, 1);
      cases.add(new Case("lag(lag(" + any + "))", "lag(" + any + ")" + WINDOW, "lag(v)" + WINDOW));
      cases.add(new Case("first_value(" + any + ")", "first_value(" + any + ")" + WINDOW, "v"));
      cases.add(
          new Case(
              "CASE WHEN " + condition + " THEN running_sum(" + number + ") END",
              "sum(" + number + ")" + WINDOW,
              "CASE WHEN " + condition + " THEN v END"));
    }
    String select =
        IntStream.range(0, cases.size())
            .mapToObj(i -> cases.get(i).ours() + " AS c" + i)
            .collect(Collectors.joining(", "));
    FileInput input =
        write(rows.stream().map(ReshapeFilesTest::json).toArray(String[]::new))
            .withSchema(RecordSchema.parse(RandomExpressions.SCHEMA))
            .withOptions(FormatOptions.NONE.with("split-size", String.valueOf(splitSize)));
    Runs.run(
        SortFiles.of(input, FileOutput.to(dir + "/out.avro"))
            .groupBy("j")
            .orderBy("d")
            .select(select)
            .qualify("row_number() % 3 <> 0"));

    List<List<String>> found = new ArrayList<>();
    LocalReader.of(FileInput.from(dir + "/out.avro").spec())
        .read(
            Demand.VALUES,
            record ->
                found.add(
                    IntStream.range(0, cases.size())
                        .mapToObj(i -> Oracle.describe(record.field(i)))
                        .toList()));
    try (Oracle duckDb = new Oracle(rows)) {
      for (int i = 0; i < cases.size(); i++) {
        int column = i;
        String query =
            "SELECT %s FROM (SELECT *, %s AS v FROM r) QUALIFY row_number()%s %% 3 <> 0 ORDER BY j, d, id"
                .formatted(cases.get(i).outer(), cases.get(i).inner(), WINDOW);
        assertThat(found.stream().map(row -> row.get(column)).toList())
            .as(cases.get(i).ours())
            .isEqualTo(duckDb.column(query));
      }
    }
  }

  private static String json(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(i -> row.get(i) != null)
        .mapToObj(i -> "'%s':'%s'".formatted(RandomExpressions.NAMES.get(i), row.get(i)))
        .collect(Collectors.joining(",", "{", "}"));
  }

  @Test
  void aBadElementRejectsItsWholeRecord() throws IOException {
    FileInput input =
        write(
                "{'id':1,'items':[{'sku':'a','n':1},{'n':2},null]}",
                "{'id':2,'items':[{'sku':'b','n':1},{'sku':'c','n':'x'}]}",
                "{'id':3,'items':[{'sku':'d','n':1},{'sku':'e','n':0}]}",
                "{'id':4,'items':[]}",
                "{'id':5,'items':7}")
            .withSchema(
                Runs.schema(
                    "sku String 'path':'$.items[*].sku','default':'?'",
                    "id Long",
                    "n Long 'path':'$.items[*].n'"))
            .withErrorPolicy(ErrorPolicy.CONTINUE);
    Summary summary =
        Runs.run(ConvertFiles.of(input, FileOutput.to(dir + "/out.csv")).select("id, sku, 5 % n"));
    assertThat(Files.readAllLines(dir.resolve("out.csv")))
        .containsExactly("1,a,0", "1,?,1", "1,?,", "4,?,");
    assertThat(List.of(summary.read(), summary.added(), summary.written(), summary.rejected()))
        .containsExactly(5L, 2L, 4L, 3L);
  }

  private FileInput write(String... records) throws IOException {
    List<String> lines = Stream.of(records).map(line -> line.replace('\'', '"')).toList();
    return FileInput.from(Files.write(dir.resolve("in.jsonl"), lines).toString());
  }
}
