package dev.refract.format.json;

import java.util.List;

/** JSON in any layout in, and one object a line out. */
public final class JsonLinesFormat extends JsonFormat {
  @Override
  public String name() {
    return "jsonl";
  }

  @Override
  public List<String> extensions() {
    return List.of("jsonl", "ndjson");
  }

  @Override
  boolean prefersLines() {
    return true;
  }
}
