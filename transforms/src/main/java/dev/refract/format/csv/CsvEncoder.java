package dev.refract.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.RecordEncoder;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Columns;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import dev.refract.schemas.text.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as Super CSV, Apex's writer, does. It departs from it in that line breaks in a value
 * are kept, floating-point numbers have their shortest digits, and it also quotes the empty string
 * and whatever else would not read back as it is.
 */
final class CsvEncoder implements RecordEncoder {
  private static final long CARRIAGE_RETURNS = Words.repeat('\r');
  private static final long LINE_FEEDS = Words.repeat('\n');

  private final Columns.Column[] columns;
  private final boolean flat;
  private final CsvDialect dialect;
  private final byte[] separator;
  private final byte[] lineEnd;
  private final byte[] nullText;

  /** For each column, whether it holds numbers or booleans that never need quotes. */
  private final boolean[] neverQuoted;

  private final boolean forSpreadsheet;
  private final CellWriter cells;
  private final ByteBuilder prefixed = new ByteBuilder();
  private final ByteBuilder text = new ByteBuilder();
  private boolean quotesAll;

  /** Whether the row has a quoted line break, in a value that holds no quote. */
  private boolean mayHideRows;

  /** Made for the first such row, since most output has none. */
  private @Nullable StrayQuotes strays;

  CsvEncoder(RecordSchema schema, CsvDialect dialect, boolean forSpreadsheet) {
    this.dialect = dialect;
    this.forSpreadsheet = forSpreadsheet;
    List<Columns.Column> all = Columns.of(schema.type());
    columns = all.toArray(Columns.Column[]::new);
    flat = all.stream().allMatch(column -> column.route().length == 1);
    separator = dialect.separator().getBytes(UTF_8);
    lineEnd = dialect.lineDelimiter().getBytes(UTF_8);
    nullText = dialect.nullText().getBytes(UTF_8);
    // A file of one column has no separator, so a reader with no schema could find one in a value.
    boolean hidesSeparator = columns.length == 1 && schema.origin() != RecordSchema.Origin.DECLARED;
    cells = new CellWriter(dialect, hidesSeparator ? SyntaxFinder.USUAL_SEPARATORS : List.of());
    boolean numbersAreSafe =
        !forSpreadsheet
            && !dialect.nullText().matches("-?(\\d.*|Infinity)|NaN|true|false")
            && !Pattern.compile("[\\w.+-]")
                .matcher(dialect.separator() + dialect.quote() + dialect.lineDelimiter())
                .find();
    neverQuoted = new boolean[columns.length];
    for (int i = 0; i < neverQuoted.length; i++) {
      Type type = columns[i].field().type();
      neverQuoted[i] =
          numbersAreSafe
              && (type.kind().isNumber() || type.kind() == Kind.BOOLEAN)
              && type.spelling().format() == null;
    }
  }

  @Override
  public Demand demand() {
    return Demand.TEXT;
  }

  void encodeHeader(ByteBuilder out) {
    List<String> names = Stream.of(columns).map(Columns.Column::name).toList();
    for (int i = 0; i < columns.length; i++) {
      String name = names.get(i);
      quotesAll = HeaderQuotes.isNeeded(name, names, dialect.separator());
      byte[] bytes = name.getBytes(UTF_8);
      writeText(bytes, 0, bytes.length, i == 0 ? out : out.append(separator));
    }
    out.append(lineEnd);
  }

  @Override
  public void encode(DataRecord record, ByteBuilder out) {
    int start = out.length();
    quotesAll = false;
    mayHideRows = false;
    writeRow(record.root(), out);
    if (mayHideRows && hasStrayQuotes(out, start)) {
      // With more cells quoted, no reader can take the quotes for text.
      out.setLength(start);
      quotesAll = true;
      writeRow(record.root(), out);
    }
  }

  private boolean hasStrayQuotes(ByteBuilder out, int start) {
    if (strays == null) {
      strays = new StrayQuotes(dialect.syntax(), columns.length, List.of(dialect.nullText()));
    }
    return strays.wouldRefuse(out.array(), start, out.length());
  }

  private void writeRow(Value root, ByteBuilder out) {
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        writeMark(separator, out);
      }
      Value value = flat ? root.child(i) : columns[i].select(root);
      if (!value.isNull()) {
        try {
          writeCell(value, i, out);
        } catch (BadDataException e) {
          throw e.inField(columns[i].name());
        }
      } else if (nullText.length > 0) {
        out.append(nullText);
      }
    }
    writeMark(lineEnd, out);
  }

  private static void writeMark(byte[] mark, ByteBuilder out) {
    if (mark.length == 1) {
      out.append(mark[0]);
    } else {
      out.append(mark);
    }
  }

  private void writeCell(Value value, int column, ByteBuilder out) {
    if (value.kind() == Kind.STRING) {
      writeText(value.bytes(), value.offset(), value.offset() + value.length(), out);
      return;
    }
    boolean needsNoQuotes = neverQuoted[column] && !quotesAll;
    TextWriter.write(value, needsNoQuotes ? out : text.clear());
    if (!needsNoQuotes) {
      writeText(text.array(), 0, text.length(), out);
    }
  }

  private void writeText(byte[] bytes, int from, int to, ByteBuilder out) {
    if (forSpreadsheet && Formulas.wouldRun(bytes, from, to)) {
      prefixed.clear().append('\'').append(bytes, from, to - from);
      writeQuotedIfNeeded(prefixed.array(), 0, prefixed.length(), out);
    } else {
      writeQuotedIfNeeded(bytes, from, to, out);
    }
  }

  private void writeQuotedIfNeeded(byte[] bytes, int from, int to, ByteBuilder out) {
    if (quotesAll || !cells.writeIfPlain(bytes, from, to, out)) {
      int start = out.length();
      cells.writeQuoted(bytes, from, to, out);
      boolean holdsNoQuote = out.length() - start == to - from + 2;
      mayHideRows |=
          holdsNoQuote
              && Words.indexOfAny(bytes, from, to, LINE_FEEDS, CARRIAGE_RETURNS, LINE_FEEDS) < to;
    }
  }
}
