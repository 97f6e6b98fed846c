package dev.refract.format.avro.encoding;

import dev.refract.format.RecordEncoder;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.RecordCompleter;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Writes records in the binary encoding of {@link AvroSchemas#toAvro}. For one thread.
 *
 * <pre>{@code new AvroRecordWriter(schema).write(record.root(), bytes)}</pre>
 */
public final class AvroRecordWriter implements RecordEncoder {
  private final IdentityHashMap<Schema, ValueEncoder> records = new IdentityHashMap<>();
  private final RecordSchema schema;
  private final ValueEncoder root;

  public AvroRecordWriter(RecordSchema schema) {
    this.schema = schema;
    root = record(AvroSchemas.asRecord(AvroSchemas.toAvro(schema)), schema.type());
  }

  @Override
  public Demand demand() {
    return Demand.VALUES.orNative(AvroSchemas.encodingOf(schema));
  }

  @Override
  public void encode(DataRecord record, ByteBuilder out) {
    if (record.nativeBytes().isNull()) {
      write(record.root(), out);
    } else {
      out.append(record.nativeBytes());
    }
  }

  /**
   * Appends a record.
   *
   * @throws BadDataException if the Avro schema cannot hold one of its values
   */
  public void write(Value record, ByteBuilder out) {
    root.write(record, out);
  }

  /** Writes a field, an element or a key: the index of its union branch, if any, then its value. */
  private final class Slot {
    private static final int NONE = -1;

    private final boolean isUnion;
    private final int nullIndex;
    private final boolean hasBranches;
    private final int[] indexes;
    private final ValueEncoder[] encoders;

    Slot(Schema schema, Type type) {
      List<Schema> all = StandIns.branches(schema);
      List<Schema> branches = StandIns.valueBranches(schema);
      List<Type> types = SchemaMapper.branchesOf(type);
      isUnion = schema.isUnion();
      nullIndex = all.indexOf(Schema.create(Schema.Type.NULL));
      hasBranches = type.kind() == Kind.UNION;
      indexes = branches.stream().mapToInt(all::indexOf).toArray();
      encoders = new ValueEncoder[indexes.length];
      for (int i = 0; i < encoders.length; i++) {
        encoders[i] = single(StandIns.unwrap(branches.get(i)), types.get(i));
      }
    }

    void write(Value value, ByteBuilder out) {
      int branch = 0;
      Value chosen = value;
      if (hasBranches && !value.isNull()) {
        branch = (int) value.getLong();
        chosen = value.branch();
      }
      if (!chosen.isNull()) {
        writeIndex(indexes[branch], out);
        encoders[branch].write(chosen, out);
      } else if (nullIndex == NONE) {
        throw RecordCompleter.missing();
      } else {
        writeIndex(nullIndex, out);
      }
    }

    private void writeIndex(int index, ByteBuilder out) {
      if (isUnion) {
        out.appendVarint(index);
      }
    }
  }

  private ValueEncoder single(Schema schema, Type type) {
    if (StandIns.isMap(schema)) {
      return collection(
          new Slot(StandIns.keyOf(schema), type.member(0)),
          new Slot(StandIns.valueOf(schema), type.member(1)));
    }
    return switch (schema.getType()) {
      case RECORD -> record(schema, type);
      case ARRAY -> collection(new Slot(schema.getElementType(), type.member(0)));
      default -> ScalarEncoders.of(schema, type);
    };
  }

  private ValueEncoder record(Schema schema, Type type) {
    ValueEncoder known = records.get(schema);
    if (known != null) {
      return known;
    }
    Slot[] fields = new Slot[type.members().size()];
    ValueEncoder encoder =
        (record, out) -> {
          for (int i = 0; i < fields.length; i++) {
            try {
              fields[i].write(record.child(i), out);
            } catch (BadDataException e) {
              throw e.inField(type.members().get(i).name());
            }
          }
        };
    records.put(schema, encoder);
    for (int i = 0; i < fields.length; i++) {
      fields[i] = new Slot(schema.getFields().get(i).schema(), type.member(i));
    }
    return encoder;
  }

  /** An array, whose items have one slot, or a map, whose items have two. */
  private static ValueEncoder collection(Slot... item) {
    return (collection, out) -> {
      if (collection.size() > 0) {
        out.appendVarint(collection.size() / item.length);
      }
      for (int i = 0; i < collection.size(); i++) {
        try {
          item[i & (item.length - 1)].write(collection.child(i), out);
        } catch (BadDataException e) {
          throw e.inField("[" + i / item.length + "]");
        }
      }
      out.append(0);
    };
  }
}
