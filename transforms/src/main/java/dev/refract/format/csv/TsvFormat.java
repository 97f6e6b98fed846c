package dev.refract.format.csv;

import java.util.List;

/** CSV whose separator is the tab. */
public final class TsvFormat extends CsvFormat {
  @Override
  public String name() {
    return "tsv";
  }

  @Override
  public List<String> extensions() {
    return List.of("tsv");
  }

  @Override
  String defaultSeparator() {
    return "\t";
  }
}
