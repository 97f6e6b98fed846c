package dev.refract.benchmarks.job;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Fixed-width lines, in SQL that Spark and DuckDB both take. */
public final class FixedWidth {
  private FixedWidth() {}

  /** An expression for each column, cut from the one called {@code value}. */
  public static List<String> cells(List<Column> columns) {
    List<String> cells = new ArrayList<>();
    int start = 1;
    for (Column column : columns) {
      Type type = column.type();
      cells.add(
          "try_cast(trim(substr(value, %d, %d)) AS %s) AS %s"
              .formatted(start, type.width(), type.sql(), column.name()));
      start += type.width();
    }
    return cells;
  }

  /** The expression of a whole line. */
  public static String line(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                "rpad(coalesce(cast(%s AS STRING), ''), %d, ' ')"
                    .formatted(column.name(), column.type().width()))
        .collect(joining(", ", "concat(", ")"));
  }
}
