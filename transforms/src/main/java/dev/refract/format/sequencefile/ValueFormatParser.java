package dev.refract.format.sequencefile;

import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.SplitParsingContext;
import dev.refract.format.ValueParser;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import dev.refract.schemas.text.Utf8;
import java.io.IOException;

/** Reads each value as one record of a text format, with that format's own parser. */
final class ValueFormatParser implements DataParser {
  private final DataParser textParser;
  private final PairReader pairs;
  private final ByteBuilder keyText = new ByteBuilder();

  ValueFormatParser(DataParser textParser, FormatOptions options) {
    this.textParser = textParser;
    this.pairs = new PairReader(options);
  }

  @Override
  public void bindOutput(RecordSettable output) {
    textParser.bindOutput(output);
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    Input first = ValueFormat.firstValue(context.input(), pairs);
    ValueParser parser = textParser.parseValues(first, context);
    try (PairReader.Cursor pair = pairs.open(context.input(), context.start(), context.end())) {
      Writable keyClass = Writable.ofClass(pair.header.classes().key());
      Writable valueClass = ValueFormat.valueClass(pair.header, context.input());
      Value key = new Value(keyClass.type());
      Value value = new Value(valueClass.type());
      while (pair.next()) {
        context.startRecord(pair.offset, 0, pair.bytes, pair.from + Pairs.PREFIX, pair.to);
        try {
          pair.readValue(valueClass, value);
          int end = value.offset() + value.length();
          context.setRaw(value.bytes(), value.offset(), end);
          if (valueClass == Writable.BYTES) {
            Utf8.check(value.bytes(), value.offset(), end);
          }
          pair.readKey(keyClass, key);
          if (!key.isNull()) {
            TextWriter.write(key, keyText.clear());
            context.setKey(keyText.array(), 0, keyText.length());
          }
          parser.parse(value.bytes(), value.offset(), end);
        } catch (BadDataException e) {
          context.rejectRecord(e);
          continue;
        }
        context.publishRecord();
      }
    }
  }

  @Override
  public void release() {
    textParser.release();
  }
}
