package dev.refract.format.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.FormatOptions;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import dev.refract.schemas.text.Utf8;
import dev.refract.schemas.text.Words;
import java.util.Arrays;

/**
 * Writes the cells of one column, and refuses a value that would not be read back. For one thread.
 */
final class CellWriter {
  private static final long CARRIAGE_RETURNS = Words.repeat('\r');
  private static final long LINE_FEEDS = Words.repeat('\n');

  private final Slot slot;
  private final byte[] padding;
  private final byte[] nullCell;
  private final CellReader reader;
  private final boolean zeroFilled;
  private final boolean zeroPaddedTime;
  private final Value readBack;
  private final ByteBuilder text = new ByteBuilder();
  private final ByteBuilder textReadBack = new ByteBuilder();

  CellWriter(Slot slot) {
    this.slot = slot;
    padding = slot.padding().getBytes(UTF_8);
    zeroFilled = slot.isZeroFilled();
    zeroPaddedTime = slot.isZeroPaddedTime();
    nullCell = (zeroFilled ? " " : slot.padding()).repeat(slot.width()).getBytes(UTF_8);
    reader = new CellReader(slot, FormatOptions.NONE);
    readBack = new Value(slot.field().type());
  }

  void write(Value value, ByteBuilder out) {
    if (value.isNull()) {
      out.append(nullCell);
      return;
    }
    format(value, text.clear());
    byte[] bytes = text.array();
    int length = text.length();
    if (Words.indexOfAny(bytes, 0, length, LINE_FEEDS, CARRIAGE_RETURNS, LINE_FEEDS) < length) {
      throw BadDataException.badValue(
          excerpt(text) + " holds a line break, which would end the record",
          "fix the value, or write CSV");
    }
    int cell = out.length();
    pad(bytes, 0, length, out);
    boolean survivesTrimming =
        length > 0 && reader.start(bytes, 0, length) == 0 && reader.end(bytes, 0, length) == length;
    // Zeros after a sign, or beside a date, are not trimmed away.
    if (!survivesTrimming || (zeroFilled && bytes[0] == '-') || zeroPaddedTime) {
      checkReadBack(out.array(), cell, out.length());
    }
  }

  private static void format(Value value, ByteBuilder out) {
    Spelling spelling = value.type().spelling();
    String word =
        value.kind() != Kind.BOOLEAN
            ? null
            : value.getBoolean() ? spelling.trueValue() : spelling.falseValue();
    if (word != null) {
      out.append(word);
    } else {
      TextWriter.write(value, out);
    }
  }

  /** Appends text as a cell of the column's width. */
  void pad(byte[] bytes, int from, int to, ByteBuilder out) {
    int length = slot.inBytes() ? to - from : Utf8.countCodePoints(bytes, from, to);
    if (length > slot.width()) {
      throw new BadDataException(
          "too-wide",
          BadDataException.excerpt(bytes, from, to - from)
              + " is "
              + length
              + (slot.inBytes() ? " bytes" : " characters")
              + " wide, expected at most "
              + slot.width(),
          "raise the field's \"length\" in the schema");
    }
    int spare = slot.width() - length;
    int before = slot.before(spare);
    int sign = zeroFilled && bytes[from] == '-' ? 1 : 0;
    fill(before, out.append(bytes, from, sign));
    fill(spare - before, out.append(bytes, from + sign, to - from - sign));
  }

  private void fill(int count, ByteBuilder out) {
    if (padding.length == 1) {
      Arrays.fill(out.reserve(count), out.length(), out.length() + count, padding[0]);
      out.setLength(out.length() + count);
    } else {
      out.append(slot.padding().repeat(count));
    }
  }

  /** Trimming changes the text, but perhaps not the value, as with the zeros of 0.5. */
  private void checkReadBack(byte[] line, int from, int to) {
    String outcome;
    try {
      reader.read(line, from, to, readBack);
      if (readBack.isNull()) {
        outcome = "would be read back as null";
      } else {
        format(readBack, textReadBack.clear());
        if (Arrays.equals(
            text.array(), 0, text.length(), textReadBack.array(), 0, textReadBack.length())) {
          return;
        }
        outcome = "would be read back as " + excerpt(textReadBack);
      }
    } catch (BadDataException e) {
      outcome = "could not be read back";
    }
    throw new BadDataException(
        "lost-in-padding",
        excerpt(text)
            + ", padded to "
            + BadDataException.excerpt(line, from, to - from)
            + ", "
            + outcome,
        text.length() == 0
            ? "make the value null, or write CSV, which tells the two apart"
            : "trim the value, or give the field another \"padding\" or \"alignment\"");
  }

  private static String excerpt(ByteBuilder text) {
    return BadDataException.excerpt(text.array(), 0, text.length());
  }
}
