package dev.refract.format.csv;

import dev.refract.schemas.infer.CellSurvey;
import dev.refract.schemas.infer.Shape;

/** Widens a shape to cover the rows of one file. */
final class RowSurvey implements CsvDataParser.Reader {
  private final CellSurvey cells;
  private final Shape[] columns;

  RowSurvey(Shape shape, FileHead head) {
    Header header = head.header();
    cells = new CellSurvey(head.settings().decimalComma());
    columns = CellSurvey.columns(shape, header.names()).toArray(Shape[]::new);
    for (int i = header.namedWidth(); i < columns.length; i++) {
      CellSurvey.dropIfEmpty(columns[i]);
    }
  }

  @Override
  public void read(Row row) {
    for (int i = 0; i < columns.length; i++) {
      if (!row.isBareEmpty(i)) {
        cells.add(columns[i], row.bytes(i), row.start(i), row.end(i));
      }
    }
  }
}
