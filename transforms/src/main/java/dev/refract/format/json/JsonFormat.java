package dev.refract.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.DataFormat;
import dev.refract.format.DataFormatter;
import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.Option;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.infer.JsonSurvey;
import dev.refract.schemas.infer.Shape;
import dev.refract.schemas.json.JsonRecordReader;
import java.io.IOException;
import java.util.List;

/** JSON in any layout in, and one array out. */
public class JsonFormat implements DataFormat {
  @Override
  public String name() {
    return "json";
  }

  @Override
  public List<String> extensions() {
    return List.of("json");
  }

  /**
   * Whether this is JSON Lines by name. If so, a file whose first value is broken is read as lines.
   */
  boolean prefersLines() {
    return false;
  }

  @Override
  public final boolean recognizes(byte[] head) {
    return !prefersLines()
        && new String(head, UTF_8).matches("(?s)\uFEFF?\\s*(\\{.*|\\[\\s*([{\\]].*)?)?");
  }

  @Override
  public final List<Long> splitOffsets(Input input, long size, FormatOptions options)
      throws IOException {
    return new JsonLayout(prefersLines(), options).splitOffsets(input, size);
  }

  @Override
  public final boolean scansToSplit(Input input, FormatOptions options) throws IOException {
    return !new JsonLayout(prefersLines(), options).isLines(input);
  }

  @Override
  public final List<Option<?>> readOptions(FormatOptions given) {
    return List.of(JsonOptions.RECORDS, JsonOptions.ON_DUPLICATE_KEY);
  }

  @Override
  public final DataParser createSurvey(Shape shape, FormatOptions options) {
    return new JsonDataParser(prefersLines(), options, output -> new JsonSurvey(shape)::add);
  }

  @Override
  public final DataParser createParser(FormatOptions options) {
    boolean lastKeyWins = options.lastKeyWins();
    return new JsonDataParser(
        prefersLines(),
        options,
        output -> new JsonRecordReader(output, options.rejectsExtraFields(), lastKeyWins)::read);
  }

  @Override
  public final DataFormatter createFormatter(
      RecordSchema schema, FormatOptions options, long seed) {
    return new JsonFormatter(!prefersLines());
  }

  @Override
  public final boolean copiesWithoutSchema(DataFormat source) {
    return source instanceof JsonFormat;
  }
}
