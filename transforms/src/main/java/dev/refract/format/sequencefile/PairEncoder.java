package dev.refract.format.sequencefile;

import static java.util.Objects.requireNonNull;

import dev.refract.format.RecordEncoder;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.NativeEncoding;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import dev.refract.schemas.bind.ValuePath;
import dev.refract.schemas.json.JsonWriter;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks each record's key and value, and lays them out as {@link Pairs} says. */
final class PairEncoder implements RecordEncoder {
  /** Writes a record's key, or its value. */
  private interface SideWriter {
    void write(DataRecord record, ByteBuilder out);
  }

  /** The keys or the values of the output. */
  private record Side(String className, SideWriter writer) {}

  private final RecordSchema schema;
  private final Side key;
  private final Side value;
  private final ByteBuilder text = new ByteBuilder();
  private final Set<Integer> fieldsUsed = new HashSet<>();

  /** The input's classes, if its keys or its values are copied. */
  private final @Nullable PairClasses copied;

  private boolean usesWholeRecord;

  /** Where a path is null, the keys or values are copied from SequenceFile input. */
  PairEncoder(RecordSchema schema, @Nullable String keyPath, @Nullable String valuePath) {
    this.schema = schema;
    copied = keyPath != null && valuePath != null ? null : storedClasses(schema);
    key =
        keyPath == null
            ? new Side(requireNonNull(copied).key(), PairEncoder::copyKey)
            : choose("key", keyPath);
    value =
        valuePath == null
            ? new Side(requireNonNull(copied).value(), PairEncoder::copyValue)
            : choose("value", valuePath);
  }

  private static PairClasses storedClasses(RecordSchema schema) {
    return PairClasses.of(schema)
        .orElseThrow(
            () ->
                new ConfigurationException(
                    "SequenceFile output needs --key and --value, as in --key '$id' --value '$'; "
                        + "only a SequenceFile that is read with no --schema or --value-format brings its own"));
  }

  private Side choose(String side, String nameOrPath) {
    if (nameOrPath.equals("$")) {
      usesWholeRecord = true;
      return new Side(Writable.TEXT.className(), this::writeWholeRecord);
    }
    if (schema.origin() == RecordSchema.Origin.INFERRED && schema.fields().isEmpty()) {
      // Empty input has no fields to find a path in, and still gives a valid file.
      return new Side(
          Writable.TEXT.className(),
          (record, out) -> {
            throw missing(side, nameOrPath);
          });
    }
    ValuePath path = resolve(side, nameOrPath);
    path.topField().ifPresent(fieldsUsed::add);
    Writable writable = Writable.holding(path.type());
    return new Side(
        writable.className(),
        (record, out) -> {
          Value found = path.select(record.root());
          if (found.isNull()) {
            throw missing(side, nameOrPath);
          }
          writable.write(found, text, out);
        });
  }

  private ValuePath resolve(String side, String nameOrPath) {
    try {
      return ValuePath.of(nameOrPath, schema.type());
    } catch (ConfigurationException e) {
      throw new ConfigurationException(
          nameOrPath.isEmpty()
              ? "--" + side + " is empty; put a path in single quotes, or the shell expands its $"
              : "--" + side + ": " + e.getMessage(),
          e);
    }
  }

  private static BadDataException missing(String side, String nameOrPath) {
    return new BadDataException(
            "missing-value",
            "found no value, but a SequenceFile's " + side + " cannot be null",
            "supply the value, give the field a default in the schema, or choose another --" + side)
        .inField(nameOrPath.replaceFirst("^\\$\\.?", ""));
  }

  private void writeWholeRecord(DataRecord record, ByteBuilder out) {
    if (copied == null) {
      JsonWriter.write(record, text.clear());
    } else {
      JsonWriter.write(record.root(), text.clear());
    }
    Writable.writeText(text.array(), 0, text.length(), out);
  }

  private static void copyKey(DataRecord record, ByteBuilder out) {
    Value pair = inputPair(record);
    out.append(
        pair.bytes(), pair.offset() + Pairs.PREFIX, Pairs.keyLength(pair.bytes(), pair.offset()));
  }

  private static void copyValue(DataRecord record, ByteBuilder out) {
    Value pair = inputPair(record);
    int start = Pairs.valueStart(pair.bytes(), pair.offset());
    out.append(pair.bytes(), start, pair.offset() + pair.length() - start);
  }

  private static Value inputPair(DataRecord record) {
    Value pair = record.nativeBytes();
    if (pair.isNull()) {
      throw new ConfigurationException(
          "SequenceFile output needs both --key and --value here, as in --key key --value value; "
              + "the input's pairs cannot be copied once a step or a partition changes the records");
    }
    return pair;
  }

  PairClasses classes() {
    return new PairClasses(key.className(), value.className());
  }

  @Override
  public Demand demand() {
    if (copied != null) {
      return Demand.VALUES
          .orNative(copied.encoding())
          .withValuesOf(usesWholeRecord ? Set.of(0, 1) : fieldsUsed);
    }
    if (usesWholeRecord) {
      return Demand.TEXT.orNative(NativeEncoding.JSON).withValuesOf(fieldsUsed);
    }
    // A declared schema's other fields still decide whether a record is good.
    return schema.origin() == RecordSchema.Origin.DECLARED
        ? Demand.VALUES
        : new Demand(DemandLevel.NOTHING, null, fieldsUsed);
  }

  @Override
  public void encode(DataRecord record, ByteBuilder out) {
    int start = Pairs.start(out);
    key.writer().write(record, out);
    int keyLength = out.length() - start - Pairs.PREFIX;
    value.writer().write(record, out);
    Pairs.end(out, start, keyLength);
  }
}
