package dev.refract.format.json;

import static java.util.Objects.requireNonNull;

import dev.refract.format.BrokenInputException;
import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.format.LineReader;
import dev.refract.format.SplitParsingContext;
import dev.refract.format.ValueParser;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.json.Envelopes;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the records of a JSON file, in any layout, and hands each to a reader. */
final class JsonDataParser implements DataParser {
  private final JsonLayout layout;
  private final int maxRecordSize;
  private final @Nullable JsonPath path;
  private final JsonStream in;
  private final RecordFinder finder;
  private final Envelopes envelopes = new Envelopes();
  private final Function<RecordSettable, ValueParser> binder;
  private @Nullable ValueParser reader;
  private @Nullable RecordSchema schema;

  JsonDataParser(
      boolean prefersLines, FormatOptions options, Function<RecordSettable, ValueParser> binder) {
    this.layout = new JsonLayout(prefersLines, options);
    this.maxRecordSize = options.maxRecordSize();
    this.path = options.get(JsonOptions.RECORDS).orElse(null);
    this.in = new JsonStream(options);
    this.finder = new RecordFinder(in, path);
    this.binder = binder;
  }

  @Override
  public void bindOutput(RecordSettable output) {
    reader = binder.apply(output);
    schema = output.schema();
  }

  @Override
  public ValueParser parseValues(Input first, SplitParsingContext context) {
    return requireNonNull(reader);
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    boolean midFile = context.start() > 0;
    try (InputWindow window = LineReader.open(context, maxRecordSize)) {
      boolean isLines = midFile ? layout.isLines(context.input(), window) : layout.isLines(window);
      if (!midFile && path == null) {
        noteEnvelope(window, context);
      }
      Records records = new Records(context, isLines);
      if (isLines) {
        LineReader lines = new LineReader(window, context, maxRecordSize, false);
        while (lines.next()) {
          parseLine(lines, context, records);
        }
        context.setLineCount(lines.number());
      } else {
        // In the middle of a file, the window opens one byte before the split.
        window.advanceTo(window.position() + (midFile ? 1 : 0));
        in.open(window);
        finder.run(records, midFile);
      }
    }
  }

  private void noteEnvelope(InputWindow window, SplitParsingContext context) {
    envelopes
        .recordsIn(window.bytes(), window.position(), window.limit())
        .filter(inside -> !isDeclared(inside))
        .ifPresent(
            inside ->
                context.note(
                    "each JSON document is read as one record; to read the records inside it, give "
                        + Envelopes.option(inside)));
  }

  /** Whether the user's schema shows that the document itself is meant as the record. */
  private boolean isDeclared(JsonPath inside) {
    return requireNonNull(schema).origin() == RecordSchema.Origin.DECLARED
        && !inside.steps().isEmpty()
        && schema.fields().stream()
            .anyMatch(field -> field.source().steps().indexOf(inside.steps().get(0)) == 0);
  }

  private void parseLine(LineReader line, SplitParsingContext context, Records records)
      throws IOException {
    if (line.isBlank()) {
      return;
    }
    context.startRecord(line.offset(), line.number(), line.bytes(), line.start(), line.end());
    if (line.isTooLong()) {
      context.rejectRecord(in.tooLarge());
      return;
    }
    BadDataException problem = null;
    if (path == null) {
      problem = readLine(line);
      if (problem == null) {
        context.publishRecord();
        return;
      }
    }
    // The line is an envelope, or may be several joined values. A broken one gives no records.
    problem = checkDocuments(line, problem);
    if (problem != null) {
      context.rejectRecord(problem);
    } else {
      context.discardRecord();
      in.open(line);
      finder.run(records, false);
    }
  }

  /** Reads a line as one record, and returns what is wrong with it, if anything. */
  private @Nullable BadDataException readLine(LineReader line) {
    try {
      line.checkEncoding();
      requireNonNull(reader).parse(line.bytes(), line.start(), line.end());
      return null;
    } catch (BadDataException e) {
      return e;
    }
  }

  /**
   * Returns why a line cannot be read as JSON documents that hold records, or null if it can.
   *
   * @param asOneRecord what was wrong with it as one record, if that was tried
   */
  private @Nullable BadDataException checkDocuments(
      LineReader line, @Nullable BadDataException asOneRecord) throws IOException {
    try {
      in.open(line);
      long documents = finder.run(RecordFinder.DRY_RUN, false);
      return documents > 1 ? null : asOneRecord;
    } catch (BrokenInputException e) {
      return asOneRecord != null
          ? asOneRecord
          : new BadDataException("bad-syntax", e.problem().reason(), "fix the line's JSON");
    }
  }

  /** Parses the records that the finder comes to. */
  private final class Records implements RecordFinder.Listener {
    private final SplitParsingContext context;
    private final boolean isLines;
    private final long end;

    Records(SplitParsingContext context, boolean isLines) {
      this.context = context;
      this.isLines = isLines;
      this.end = isLines ? Long.MAX_VALUE : context.end();
    }

    @Override
    public void record(@Nullable ByteBuilder key) {
      context.startRecord(in.valueOffset(), in.valueLine(), in.bytes(), in.start(), in.end());
      if (key != null) {
        context.setKey(key.array(), 0, key.length());
      }
      try {
        in.checkEncoding();
        requireNonNull(reader).parse(in.bytes(), in.start(), in.end());
      } catch (BadDataException e) {
        // Only a line's end is sure to be a record's end, whatever came before it.
        if (!isLines && e.error().equals("bad-syntax")) {
          throw in.brokenValue(e);
        }
        context.rejectRecord(e);
        return;
      }
      context.publishRecord();
    }

    @Override
    public void pathMissing(long offset, long line) {
      int start = in.heldStart();
      context.startRecord(offset, line, in.bytes(), start, in.end());
      context.rejectRecord(
          new BadDataException(
              "missing-value",
              "the document has no array or object at "
                  + BadDataException.printable(String.valueOf(path))
                  + (start < in.end()
                      ? ": " + BadDataException.excerpt(in.bytes(), start, in.end() - start)
                      : ""),
              envelopes
                  .recordsIn(in.bytes(), start, in.end())
                  .map(Envelopes::option)
                  .orElse("check the path given to --records, in which letter case counts")));
    }

    @Override
    public boolean stopsAt(long offset, long line) {
      if (offset >= end) {
        context.setLineCount(line - 1);
      }
      return offset >= end;
    }
  }
}
