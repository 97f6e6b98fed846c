package dev.refract.format.sequencefile;

import dev.refract.format.BrokenInputException;
import dev.refract.format.SplitParsingContext;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.text.Words;
import org.jspecify.annotations.Nullable;

/** Fills the record from a pair's bytes, decoding only what its consumer looks at. */
final class PairDecoder {
  private static final int KEY = 0;
  private static final int VALUE = 1;

  private final RecordSettable output;
  private final SplitParsingContext context;
  private final boolean withNative;
  private final @Nullable Writable key;
  private final @Nullable Writable value;
  private boolean isFirst;

  PairDecoder(PairClasses classes, RecordSettable output, SplitParsingContext context) {
    if (!classes.encoding().equals(output.schema().encoding())) {
      throw new BrokenInputException(
          0,
          0,
          "the file now holds " + classes + ", which it did not when the run began",
          "run again once the file is left alone");
    }
    this.output = output;
    this.context = context;
    isFirst = context.start() == 0;
    withNative = output.takesNative(classes.encoding());
    key = classIfNeeded(KEY, classes.key());
    value = classIfNeeded(VALUE, classes.value());
  }

  private @Nullable Writable classIfNeeded(int field, String className) {
    return output.level(field, withNative) == DemandLevel.NOTHING
        ? null
        : Writable.ofClass(className);
  }

  /** Fills and publishes the current record from bytes in the layout of {@link Pairs}. */
  void decode(byte[] pair, int from, int to) {
    int valueStart = Pairs.valueStart(pair, from);
    read(KEY, key, pair, from + Pairs.PREFIX, valueStart);
    read(VALUE, value, pair, valueStart, to);
    if (isFirst) {
      isFirst = false;
      noteHiveRow(pair, valueStart, to);
    }
    if (withNative) {
      output.setNative(pair, from, to - from);
    }
    context.publishRecord();
  }

  private void noteHiveRow(byte[] pair, int from, int to) {
    if (value == Writable.TEXT
        && from < to
        && Words.indexOf(pair, from + BinaryNumbers.varSize(pair[from]), to, 1) < to) {
      context.note("the values hold ^A, as Hive's rows do; --value-format csv reads their columns");
    }
  }

  private void read(int field, @Nullable Writable writable, byte[] bytes, int from, int to) {
    if (writable != null) {
      try {
        writable.read(bytes, from, to - from, output.field(field));
      } catch (BadDataException e) {
        context.fieldError(field, e);
      }
    }
  }
}
