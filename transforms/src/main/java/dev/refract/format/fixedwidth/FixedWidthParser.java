package dev.refract.format.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.LineReader;
import dev.refract.format.SplitParsingContext;
import dev.refract.format.TextOptions;
import dev.refract.format.ValueParser;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cuts each line into cells. As in Apex, a line of any other length than the schema's is bad. */
final class FixedWidthParser implements DataParser {
  private final FormatOptions options;
  private List<Slot> slots = List.of();
  private CellReader[] cells = {};
  private Value[] fields = {};
  private int width;

  /** Measures in the layout's unit. */
  private Ruler ruler;

  /** Measures a line of the wrong length again, to see whether bytes were meant. */
  private final Ruler byteRuler;

  /** Where each cell of the current line starts, and where the last one ends. */
  private int[] cuts = {};

  FixedWidthParser(FormatOptions options) {
    this.options = options;
    byteRuler = new Ruler(true, options.charset());
    ruler = new Ruler(false, options.charset());
  }

  @Override
  public void bindOutput(RecordSettable output) {
    slots = Layout.of(output.schema());
    cells = slots.stream().map(slot -> new CellReader(slot, options)).toArray(CellReader[]::new);
    fields = IntStream.range(0, cells.length).mapToObj(output::field).toArray(Value[]::new);
    width = slots.stream().mapToInt(Slot::width).sum();
    ruler = slots.get(0).inBytes() ? byteRuler : ruler;
    cuts = new int[cells.length + 1];
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    Optional<Boolean> hasHeader = options.get(TextOptions.INPUT_HEADER);
    boolean mayBeHeader = context.start() == 0 && hasHeader.orElse(true);
    try (LineReader line = LineReader.open(context, options)) {
      while (line.next()) {
        if (!line.isBlank()) {
          // With --input-header, the first line is the header whatever it says.
          boolean isDeclaredHeader = mayBeHeader && hasHeader.isPresent();
          if (!isDeclaredHeader) {
            parse(line, mayBeHeader, context);
          }
          mayBeHeader = false;
        } else if (line.end() - line.start() == width) {
          context.skipEmptyRow();
        }
      }
      context.setLineCount(line.linesInSplit());
    }
  }

  @Override
  public ValueParser parseValues(Input first, SplitParsingContext context) {
    return (text, from, to) -> {
      cut(text, from, to);
      readCells(text);
    };
  }

  private void parse(LineReader line, boolean mayBeHeader, SplitParsingContext context) {
    context.startRecord(line.offset(), line.number(), line.bytes(), line.start(), line.end());
    try {
      if (line.isTooLong()) {
        throw options.recordTooLarge();
      }
      line.checkEncoding();
      cut(line.bytes(), line.start(), line.end());
    } catch (BadDataException e) {
      context.rejectRecord(e);
      return;
    }
    if (mayBeHeader && isHeader(line.bytes())) {
      context.discardRecord();
    } else {
      readCells(line.bytes());
      context.publishRecord();
    }
  }

  private void readCells(byte[] line) {
    for (int i = 0; i < cells.length; i++) {
      try {
        cells[i].read(line, cuts[i], cuts[i + 1], fields[i]);
      } catch (BadDataException e) {
        fields[i].setProblem(e);
      }
    }
  }

  private void cut(byte[] line, int from, int to) {
    int length = ruler.length(line, from, to);
    if (length != width) {
      throw wrongLength(length, byteRuler.length(line, from, to));
    }
    boolean ascii = length == to - from && !slots.get(0).inBytes();
    cuts[0] = from;
    for (int i = 0; i < cells.length; i++) {
      int count = slots.get(i).width();
      cuts[i + 1] = ascii ? cuts[i] + count : ruler.cellEnd(line, cuts[i], to, count);
      if (cuts[i + 1] < 0) {
        throw new BadDataException(
                "bad-length",
                "the column ends inside a character",
                "check the lengths and --charset")
            .inField(slots.get(i).field().name());
      }
    }
  }

  private BadDataException wrongLength(int length, int bytes) {
    String advice =
        length < width
            ? "restore any spaces that were trimmed from its end"
            : "add a field for what follows";
    return new BadDataException(
        "bad-length",
        "the line is %s %s long, expected %s, the sum of the schema's lengths"
            .formatted(length, ruler.unit(), width),
        bytes == width
            ? "if the lengths count bytes, add \"lengthUnit\": \"bytes\" at the top of the schema"
            : advice
                + ", check the lengths, or skip a title with --skip-lines or a trailer with --skip-last-lines");
  }

  /** Whether each cell is its field's name, both without what would count as padding. */
  private boolean isHeader(byte[] line) {
    for (int i = 0; i < cells.length; i++) {
      byte[] name = slots.get(i).field().name().getBytes(UTF_8);
      if (!trimmed(cells[i], line, cuts[i], cuts[i + 1])
          .equalsIgnoreCase(trimmed(cells[i], name, 0, name.length))) {
        return false;
      }
    }
    return true;
  }

  private static String trimmed(CellReader cell, byte[] text, int from, int to) {
    int start = cell.start(text, from, to);
    return new String(text, start, cell.end(text, start, to) - start, UTF_8);
  }
}
