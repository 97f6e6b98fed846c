package dev.refract.format.csv;

import dev.refract.schemas.scan.NumberText;

/** Tells which cells a spreadsheet would take for a formula. */
final class Formulas {
  private Formulas() {}

  /** Leading spaces are ignored, since an import may trim them. A negative number is no formula. */
  static boolean wouldRun(byte[] cell, int from, int to) {
    int at = from;
    while (at < to && (cell[at] == ' ' || cell[at] == '\n')) {
      at++;
    }
    return at < to
        && switch (cell[at]) {
          case '=', '+', '@', '\t', '\r' -> true;
          case '-' -> !new NumberText().scan(cell, at, to);
          default -> false;
        };
  }
}
