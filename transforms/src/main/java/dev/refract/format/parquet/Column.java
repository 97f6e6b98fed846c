package dev.refract.format.parquet;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Type;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * A leaf of a file's schema.
 *
 * @param index its place in each row group
 * @param width the bytes in each value, or 0 where that varies
 * @param repetition its highest repetition level
 * @param definition its highest definition level
 */
record Column(
    int index,
    List<String> path,
    org.apache.parquet.format.Type physical,
    int width,
    Coding coding,
    Type type,
    int repetition,
    int definition) {

  /** What the library's encodings need to know. */
  ColumnDescriptor descriptor() {
    PrimitiveTypeName name =
        physical == org.apache.parquet.format.Type.BYTE_ARRAY
            ? PrimitiveTypeName.BINARY
            : PrimitiveTypeName.valueOf(physical.name());
    return new ColumnDescriptor(
        path.toArray(String[]::new),
        new PrimitiveType(PrimitiveType.Repetition.REQUIRED, name, width, "value"),
        repetition,
        definition);
  }

  /** Where the plainly encoded value at an index ends. */
  int valueEnd(byte[] bytes, int at) {
    return at + (width > 0 ? width : Integer.BYTES + LittleEndian.getInt(bytes, at));
  }

  boolean holdsBytes() {
    return switch (physical) {
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> true;
      default -> false;
    };
  }

  String name() {
    return BadDataException.printable(String.join(".", path));
  }
}
