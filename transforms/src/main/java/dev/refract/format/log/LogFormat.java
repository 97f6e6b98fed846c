package dev.refract.format.log;

import dev.refract.format.DataFormat;
import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.LineReader;
import dev.refract.format.Option;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.infer.Shape;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A format whose records are matched by a regular expression. */
abstract class LogFormat implements DataFormat {
  private final String name;

  LogFormat(String name) {
    this.name = name;
  }

  @Override
  public final String name() {
    return name;
  }

  /**
   * Compiles what the records look like, for one thread.
   *
   * @throws ConfigurationException if a pattern is missing or not valid
   */
  abstract Grammar grammar(FormatOptions options);

  @Override
  public List<Option<?>> readOptions(FormatOptions given) {
    return LogOptions.with();
  }

  @Override
  public List<Long> splitOffsets(Input input, long size, FormatOptions options) throws IOException {
    return LineReader.splitOffsets(input, size, options);
  }

  @Override
  public final Optional<RecordSchema> storedSchema(
      List<Input> inputs, @Nullable RecordSchema declared, FormatOptions options) {
    // Compiled here too, so that mistakes show before any data is read.
    Grammar grammar = grammar(options);
    if (declared != null) {
      GroupReader.bind(grammar, declared);
      return Optional.empty();
    }
    return grammar.schema();
  }

  @Override
  public final DataParser createSurvey(Shape shape, FormatOptions options) {
    Grammar grammar = grammar(options);
    return new LogParser(grammar, options, output -> new GroupSurvey(grammar, shape));
  }

  @Override
  public final DataParser createParser(FormatOptions options) {
    Grammar grammar = grammar(options);
    return new LogParser(
        grammar, options, output -> new GroupReader(grammar, output, options.rejectsExtraFields()));
  }
}
