package dev.refract.records.element;

import dev.refract.format.avro.encoding.AvroInput;
import dev.refract.format.avro.encoding.AvroRecordReader;
import dev.refract.format.avro.encoding.AvroRecordWriter;
import dev.refract.format.avro.encoding.AvroSchemas;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Field;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.bind.Projection;
import dev.refract.schemas.bind.ValuePath;
import dev.refract.steps.chain.Checker;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;

/**
 * Generic or specific Avro records. They cross as their binary encoding, so that every type means
 * here what it does in an Avro file.
 */
record AvroElements<T>(AvroCoder<T> coder) implements Elements<T> {
  @Override
  public RecordSchema schema() {
    return AvroSchemas.fromAvro(coder.getSchema(), RecordSchema.Origin.EMBEDDED);
  }

  @Override
  public Function<T, DataRecord> toRecords(RecordSchema schema, Demand demand) {
    BiFunction<T, ByteBuilder, DataRecord> decoder = toRecordsGivenBytes(schema, demand);
    ElementEncoder<T> encoder = new ElementEncoder<>(coder);
    return element -> decoder.apply(element, encoder.encode(element));
  }

  @Override
  public BiFunction<T, ByteBuilder, DataRecord> toRecordsGivenBytes(
      RecordSchema schema, Demand demand) {
    DataRecord record = new DataRecord(schema, demand);
    if (AvroSchemas.isAvro(schema) && AvroSchemas.toAvro(schema).equals(coder.getSchema())) {
      Consumer<ByteBuilder> reader = readerInto(record);
      return (element, bytes) -> {
        reader.accept(bytes);
        return checked(record);
      };
    }
    RecordSchema own = schema();
    Projection projection = new Projection(own.type(), byName(schema.fields(), own.fields()));
    DataRecord stored =
        new DataRecord(own, new Demand(DemandLevel.NOTHING, null, projection.fieldsUsed()));
    Consumer<ByteBuilder> reader = readerInto(stored);
    return (element, bytes) -> {
      reader.accept(bytes);
      record.clear();
      projection.apply(stored.root(), record.root());
      return checked(record);
    };
  }

  /** A field's path is for the input that the elements were parsed from, not for them. */
  private List<Field> byName(List<Field> wanted, List<Field> own) {
    List<String> lacking =
        wanted.stream().map(Field::name).filter(name -> ValuePath.indexOf(name, own) < 0).toList();
    if (!lacking.isEmpty()) {
      throw new ConfigurationException(
          "the schema does not fit the Avro record "
              + coder.getSchema().getFullName()
              + ", which has no field "
              + String.join(" or ", lacking));
    }
    return wanted.stream().map(field -> Field.of(field.name(), field.type())).toList();
  }

  private Consumer<ByteBuilder> readerInto(DataRecord record) {
    AvroRecordReader reader = new AvroRecordReader(coder.getSchema(), record);
    AvroInput in = new AvroInput();
    return bytes -> {
      record.clear();
      in.open(bytes.array(), 0, bytes.length());
      reader.read(in);
    };
  }

  private static DataRecord checked(DataRecord record) {
    for (int i = 0; i < record.root().size(); i++) {
      BadDataException problem = record.field(i).problem();
      if (problem != null) {
        throw problem.inField(record.schema().fields().get(i).name());
      }
    }
    return record;
  }

  @Override
  public Demand demand() {
    return Demand.VALUES.orNative(AvroSchemas.encodingOf(schema()));
  }

  @Override
  public Function<DataRecord, T> fromRecords(RecordSchema schema) {
    if (AvroSchemas.toAvro(schema).equals(coder.getSchema())) {
      return encoding(schema);
    }
    if (coder.getType() == GenericRecord.class) {
      throw new ConfigurationException(
          "the files' schema has changed since the pipeline was built; give the read a schema");
    }
    // A generated class has its own schema, whose defaults fill what the records lack.
    RecordSchema own = AvroSchemas.fromAvro(coder.getSchema(), RecordSchema.Origin.DECLARED);
    byName(schema.fields(), own.fields());
    Projection projection = new Projection(schema.type(), own.fields());
    DataRecord projected = new DataRecord(own, Demand.VALUES);
    Checker checker = new Checker(own, false);
    Function<DataRecord, T> toElement = encoding(own);
    return record -> {
      projected.clear();
      projection.apply(record.root(), projected.root());
      checker.process(projected, complete -> {});
      return toElement.apply(projected);
    };
  }

  private Function<DataRecord, T> encoding(RecordSchema schema) {
    AvroRecordWriter writer = new AvroRecordWriter(schema);
    ByteBuilder bytes = new ByteBuilder();
    return record -> {
      writer.encode(record, bytes.clear());
      return SliceStream.decode(coder, new SliceStream(bytes.array(), 0, bytes.length()));
    };
  }
}
