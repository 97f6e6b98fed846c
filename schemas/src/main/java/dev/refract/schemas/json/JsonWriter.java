package dev.refract.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Kind;
import dev.refract.schemas.NativeEncoding;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import java.util.Arrays;
import java.util.function.Function;

/** Writes values as compact JSON. */
public final class JsonWriter {
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final Function<String, byte[]> KEY = JsonText::key;

  private JsonWriter() {}

  /**
   * Appends a record whose consumer asked for {@link NativeEncoding#JSON}, or for no native bytes.
   */
  public static void write(DataRecord record, ByteBuilder out) {
    if (record.nativeBytes().isNull()) {
      write(record.root(), out);
    } else {
      compact(record.nativeBytes(), out);
    }
  }

  public static void write(Value value, ByteBuilder out) {
    if (value.isNull()) {
      out.append(NULL);
    } else if (value.hasSource()) {
      compact(value, out);
    } else {
      switch (value.kind()) {
        case STRING, CHARACTER -> JsonText.quote(value.bytes(), value.offset(), value.end(), out);
        case BOOLEAN, BYTE, SHORT, INTEGER, LONG, DECIMAL, JSON ->
            TextWriter.writeLiteral(value, out);
        case FLOAT, DOUBLE -> writeFloatingPoint(value, out);
        case RECORD -> writeRecord(value, out);
        case LIST, MAP -> writeCollection(value, out);
        case UNION -> write(value.branch(), out);
        default -> writeQuoted(value, out);
      }
    }
  }

  private static void compact(Value json, ByteBuilder out) {
    JsonText.compact(json.bytes(), json.offset(), json.end(), out);
  }

  private static void writeFloatingPoint(Value value, ByteBuilder out) {
    if (Double.isFinite(value.kind() == Kind.FLOAT ? value.getFloat() : value.getDouble())) {
      TextWriter.writeLiteral(value, out);
    } else {
      writeQuoted(value, out);
    }
  }

  private static void writeQuoted(Value value, ByteBuilder out) {
    int start = out.append('"').length();
    TextWriter.write(value, out);
    if (JsonText.plainEnd(out.array(), start, out.length()) == out.length()) {
      out.append('"');
    } else {
      byte[] text = Arrays.copyOfRange(out.array(), start, out.length());
      out.setLength(start - 1);
      JsonText.quote(text, 0, text.length, out);
    }
  }

  private static void writeRecord(Value record, ByteBuilder out) {
    byte[][] keys = record.type().encodedNames(KEY);
    out.append('{');
    for (int i = 0; i < record.size(); i++) {
      if (i > 0) {
        out.append(',');
      }
      write(record.child(i), out.append(keys[i]));
    }
    out.append('}');
  }

  private static void writeCollection(Value collection, ByteBuilder out) {
    boolean map = collection.kind() == Kind.MAP;
    out.append(map ? '{' : '[');
    for (int i = 0; i < collection.size(); i++) {
      if (i > 0) {
        out.append(',');
      }
      if (map) {
        writeQuoted(collection.child(i++), out);
        out.append(':');
      }
      write(collection.child(i), out);
    }
    out.append(map ? '}' : ']');
  }
}
