package dev.refract.format.log;

import dev.refract.format.FormatOptions;
import dev.refract.format.Option;
import dev.refract.format.TextOptions;
import dev.refract.schemas.ConfigurationException;
import java.util.List;

/** Lines whose fields are the named groups of the option {@code pattern}. */
public final class RegexFormat extends LogFormat {
  private static final String EXAMPLE = "--pattern '(?<level>\\w+) (?<message>.*)'";

  public RegexFormat() {
    super("regex");
  }

  @Override
  public List<Option<?>> readOptions(FormatOptions given) {
    return LogOptions.with(LogOptions.PATTERN, TextOptions.DECIMAL_COMMA);
  }

  @Override
  Grammar grammar(FormatOptions options) {
    String regex =
        options
            .get(LogOptions.PATTERN)
            .orElseThrow(
                () -> new ConfigurationException("--from regex needs a pattern, as in " + EXAMPLE));
    Grammar grammar = new Grammar(regex, null, options);
    if (grammar.columns().isEmpty()) {
      throw options.mistake("pattern", "a named group for each field, as in " + EXAMPLE);
    }
    return grammar;
  }
}
