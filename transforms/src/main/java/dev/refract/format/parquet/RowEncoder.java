package dev.refract.format.parquet;

import dev.refract.format.RecordEncoder;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.RecordCompleter;

/**
 * Turns a record into a row that {@link RowGroupWriter} can put into columns with no further check.
 * An optional value starts with a byte: 0 for null, or else 1. Each entry of a list or map starts
 * with a 1, and a 0 follows the last. A scalar is in its column's plain encoding.
 */
final class RowEncoder implements RecordEncoder {
  private static final Value NULL = new Value(Type.of(Kind.NULL));

  private final Layout root;

  RowEncoder(Layout root) {
    this.root = root;
  }

  @Override
  public void encode(DataRecord record, ByteBuilder out) {
    if (record.root().size() == 0) {
      write(root.members()[0], NULL, out);
    } else {
      writeFields(root, record.root(), out);
    }
  }

  private static void write(Layout layout, Value value, ByteBuilder out) {
    if (layout.optional()) {
      out.append(value.isNull() ? 0 : 1);
    } else if (value.isNull()) {
      throw RecordCompleter.missing();
    }
    if (value.isNull()) {
      return;
    }
    if (layout.isLeaf()) {
      ValueEncoder.write(layout.columns()[0], value, out);
    } else if (value.kind() == Kind.RECORD) {
      writeFields(layout, value, out);
    } else if (value.kind() == Kind.UNION) {
      for (int i = 0; i < layout.members().length; i++) {
        write(layout.members()[i], i == value.getLong() ? value.branch() : NULL, out);
      }
    } else {
      writeEntries(layout.members(), value, out);
    }
  }

  private static void writeFields(Layout layout, Value record, ByteBuilder out) {
    Layout[] fields = layout.members();
    for (int i = 0; i < fields.length; i++) {
      try {
        write(fields[i], record.child(i), out);
      } catch (BadDataException e) {
        throw e.inField(record.type().members().get(i).name());
      }
    }
  }

  private static void writeEntries(Layout[] members, Value collection, ByteBuilder out) {
    for (int i = 0; i < collection.size(); i += members.length) {
      out.append(1);
      try {
        for (int member = 0; member < members.length; member++) {
          write(members[member], collection.child(i + member), out);
        }
      } catch (BadDataException e) {
        throw e.inField("[" + i / members.length + "]");
      }
    }
    out.append(0);
  }
}
