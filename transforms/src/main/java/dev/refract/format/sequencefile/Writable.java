package dev.refract.format.sequencefile;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import dev.refract.schemas.text.Utf8;
import java.util.stream.Stream;

/** Hadoop's key and value classes whose encoding Refract knows. */
enum Writable {
  TEXT("Text", Kind.STRING, -1),
  BYTES("BytesWritable", Kind.BYTES, -1),
  BOOLEAN("BooleanWritable", Kind.BOOLEAN, 1),
  BYTE("ByteWritable", Kind.BYTE, 1),
  SHORT("ShortWritable", Kind.SHORT, 2),
  INT("IntWritable", Kind.INTEGER, 4),
  LONG("LongWritable", Kind.LONG, 8),
  FLOAT("FloatWritable", Kind.FLOAT, 4),
  DOUBLE("DoubleWritable", Kind.DOUBLE, 8),
  VINT("VIntWritable", Kind.INTEGER, -1),
  VLONG("VLongWritable", Kind.LONG, -1),
  NULL("NullWritable", Kind.NULL, 0),
  /** Any other class, whose bytes are taken as they are. */
  UNKNOWN("", Kind.BYTES, -1);

  private final String simpleName;
  private final Kind kind;
  private final int size;

  /** The size is -1 where it varies. */
  Writable(String simpleName, Kind kind, int size) {
    this.simpleName = simpleName;
    this.kind = kind;
    this.size = size;
  }

  static Writable ofClass(String className) {
    return Stream.of(values())
        .filter(writable -> writable.className().equals(className))
        .findFirst()
        .orElse(UNKNOWN);
  }

  /** The class that values of a type are written as. */
  static Writable holding(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> BOOLEAN;
      case BYTE, SHORT, INTEGER -> INT;
      case LONG -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case BYTES, FIXED -> BYTES;
      default -> TEXT;
    };
  }

  String className() {
    return "org.apache.hadoop.io." + simpleName;
  }

  Type type() {
    return Type.of(kind);
  }

  /** Appends a value for which {@link #holding} chose this class. It may overwrite the scratch. */
  void write(Value value, ByteBuilder scratch, ByteBuilder out) {
    switch (this) {
      case TEXT -> {
        if (value.kind() == Kind.STRING) {
          writeText(value.bytes(), value.offset(), value.length(), out);
        } else {
          TextWriter.write(value, scratch.clear());
          writeText(scratch.array(), 0, scratch.length(), out);
        }
      }
      case BYTES -> {
        BinaryNumbers.appendFixed(value.length(), Integer.BYTES, out);
        out.append(value);
      }
      // A floating-point value's long is its bits.
      default -> BinaryNumbers.appendFixed(value.getLong(), size, out);
    }
  }

  static void writeText(byte[] text, int offset, int length, ByteBuilder out) {
    BinaryNumbers.appendVar(length, out);
    out.append(text, offset, length);
  }

  /** Reads a value that must take up exactly the given bytes. */
  void read(byte[] bytes, int at, int length, Value value) {
    expect(size < 0 || length == size, length);
    switch (this) {
      case TEXT -> readText(bytes, at, length, value);
      case BYTES -> {
        int content = length - Integer.BYTES;
        expect(content >= 0 && BinaryNumbers.intAt(bytes, at) == content, length);
        value.setSlice(bytes, at + Integer.BYTES, content);
      }
      case BOOLEAN -> value.setBoolean(bytes[at] != 0);
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE ->
          value.setLong(BinaryNumbers.fixedAt(bytes, at, size));
      case VINT, VLONG -> {
        expect(length > 0 && BinaryNumbers.varSize(bytes[at]) == length, length);
        long number = BinaryNumbers.varAt(bytes, at);
        expect(this == VLONG || number == (int) number, length);
        value.setLong(number);
      }
      case NULL -> value.setNull();
      case UNKNOWN -> value.setSlice(bytes, at, length);
    }
  }

  private void readText(byte[] bytes, int at, int length, Value value) {
    int prefix = length == 0 ? 1 : BinaryNumbers.varSize(bytes[at]);
    expect(prefix <= length && BinaryNumbers.varAt(bytes, at) == length - prefix, length);
    int invalid = Utf8.firstInvalid(bytes, at + prefix, at + length);
    if (invalid < at + length) {
      throw new BadDataException(
          "bad-encoding",
          "byte " + (invalid - at - prefix + 1) + " of the Text is not valid UTF-8",
          "fix the job that wrote it; a copy to another SequenceFile keeps such bytes");
    }
    value.setSlice(bytes, at + prefix, length - prefix);
  }

  private void expect(boolean wellFormed, int length) {
    if (!wellFormed) {
      throw BadDataException.badValue(
          "found " + length + " bytes that are no " + simpleName + ", which the header names",
          "write or copy the file again");
    }
  }
}
