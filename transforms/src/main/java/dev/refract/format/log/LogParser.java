package dev.refract.format.log;

import static java.util.Objects.requireNonNull;

import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.LineReader;
import dev.refract.format.SplitParsingContext;
import dev.refract.format.ValueParser;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.check.BoundedPattern;
import dev.refract.schemas.text.Utf8;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Matches each record of a log against its grammar, and hands the match to a reader. */
final class LogParser implements DataParser {
  /** Takes the groups of the last match, or throws a {@link BadDataException}. */
  interface Reader {
    void read(byte[] record);
  }

  private final Grammar grammar;
  private final FormatOptions options;
  private final Function<RecordSettable, Reader> binder;
  private @Nullable Reader reader;

  LogParser(Grammar grammar, FormatOptions options, Function<RecordSettable, Reader> binder) {
    this.grammar = grammar;
    this.options = options;
    this.binder = binder;
  }

  @Override
  public void bindOutput(RecordSettable output) {
    reader = binder.apply(output);
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    grammar.startSplit();

    try (LineReader lines = LineReader.open(context, options)) {
      BoundedPattern recordStart = grammar.recordStart();
      if (recordStart == null) {
        parseLines(lines, context);
      } else {
        parseJoined(new JoinedLines(lines, context, recordStart, options.maxRecordSize()), context);
      }
      context.setLineCount(lines.linesInSplit());
    }
  }

  @Override
  public ValueParser parseValues(Input first, SplitParsingContext context) {
    grammar.startSplit();
    return this::read;
  }

  private void parseLines(LineReader line, SplitParsingContext context) throws IOException {
    while (line.next()) {
      if (!line.isBlank()) {
        context.startRecord(line.offset(), line.number(), line.bytes(), line.start(), line.end());
        parse(line.bytes(), line.start(), line.end(), line.isTooLong(), context);
      }
    }
  }

  private void parseJoined(JoinedLines record, SplitParsingContext context) throws IOException {
    while (record.next()) {
      ByteBuilder text = record.text();
      context.startRecord(record.offset(), record.line(), text.array(), 0, text.length());
      BadDataException problem = record.problem();
      if (problem != null) {
        context.rejectRecord(problem);
      } else {
        parse(text.array(), 0, text.length(), record.isTooLong(), context);
      }
    }
  }

  private void parse(byte[] bytes, int from, int to, boolean tooLong, SplitParsingContext context) {
    try {
      if (tooLong) {
        throw options.recordTooLarge();
      }
      Utf8.check(bytes, from, to);
      read(bytes, from, to);
    } catch (BadDataException e) {
      context.rejectRecord(e);
      return;
    }
    context.publishRecord();
  }

  private void read(byte[] bytes, int from, int to) {
    if (!grammar.pattern().matches(bytes, from, to)) {
      throw mismatch(bytes, from, to);
    }
    requireNonNull(reader).read(bytes);
  }

  private BadDataException mismatch(byte[] bytes, int from, int to) {
    BoundedPattern pattern = grammar.pattern();
    int matched = pattern.matchesStart(bytes, from, to) ? pattern.end(0) : from;
    return new BadDataException(
        "no-match",
        "found "
            + BadDataException.excerpt(bytes, matched, to - matched)
            + (matched > from ? " left over after " : ", expected ")
            + grammar.expected(),
        grammar.advice());
  }
}
