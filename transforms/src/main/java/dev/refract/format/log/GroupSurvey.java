package dev.refract.format.log;

import dev.refract.schemas.check.BoundedPattern;
import dev.refract.schemas.infer.CellSurvey;
import dev.refract.schemas.infer.Shape;
import java.util.List;

/** Widens a shape to cover the groups of each match. An empty group says nothing of its type. */
final class GroupSurvey implements LogParser.Reader {
  private final Grammar grammar;
  private final List<Grammar.Column> columns;
  private final List<Shape> shapes;
  private final CellSurvey cells;

  GroupSurvey(Grammar grammar, Shape record) {
    this.grammar = grammar;
    this.cells = new CellSurvey(grammar.hasDecimalComma());
    this.columns = grammar.columns();
    this.shapes = columns.stream().map(column -> record.member(column.name())).toList();
  }

  @Override
  public void read(byte[] record) {
    BoundedPattern match = grammar.pattern();
    for (int i = 0; i < columns.size(); i++) {
      int group = grammar.matchedGroup(columns.get(i));
      if (group == 0) {
        continue;
      }
      int from = match.start(group);
      int to = match.end(group);
      if (from < to && !grammar.isNull(record, from, to)) {
        cells.add(shapes.get(i), record, from, to);
      }
    }
  }
}
