package dev.refract.format.avro.encoding;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Field;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.io.parsing.ResolvingGrammarGenerator;
import org.apache.avro.util.internal.Accessor;

/** Reads fields' defaults. Avro has its own JSON for them, so they are read through their bytes. */
final class Defaults {
  private Defaults() {}

  /** The binary encoding of a field's default, if it has a valid one. */
  static Optional<byte[]> bytesOf(Schema.Field field) {
    if (!field.hasDefaultValue()) {
      return Optional.empty();
    }
    // Since Avro 1.12 a union's default may belong to any branch, not only the first.
    List<Schema> branches = StandIns.branches(field.schema());
    for (int i = 0; i < branches.size(); i++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
      try {
        Schema.Field validated =
            Accessor.createField(
                "value", branches.get(i), null, Accessor.defaultValue(field), true, field.order());
        if (field.schema().isUnion()) {
          encoder.writeIndex(i);
        }
        ResolvingGrammarGenerator.encode(
            encoder, validated.schema(), Accessor.defaultValue(validated));
        return Optional.of(bytes.toByteArray());
      } catch (IOException | AvroRuntimeException e) {
        // The default does not fit this branch.
      }
    }
    return Optional.empty();
  }

  /** A field with another's doc and, if it is still valid for the schema, its default. */
  static Schema.Field fieldLike(Schema.Field model, String name, Schema schema) {
    Schema.Field field =
        Accessor.createField(
            name, schema, model.doc(), Accessor.defaultValue(model), false, model.order());
    return bytesOf(field).isPresent()
        ? field
        : new Schema.Field(name, schema, model.doc(), null, model.order());
  }

  /** Gives a field the default of its declaration, as plain JSON. */
  static Field addTo(Field field, Schema.Field declared) {
    if (!declared.hasDefaultValue() || Accessor.defaultValue(declared).isNull()) {
      return field;
    }
    Optional<byte[]> bytes = bytesOf(declared);
    if (bytes.isEmpty()) {
      return field;
    }
    Schema schema = declared.schema();
    // The field's own type may be a record that is still being built.
    Value value = new Value(new TypeMapper(false).of(schema));
    try {
      new Resolver().resolve(schema, schema).read(AvroInput.of(bytes.get()), value);
    } catch (BadDataException | MalformedAvroException e) {
      return field;
    }
    ByteBuilder json = new ByteBuilder();
    JsonWriter.write(value, json);
    return field.withDefault(new Field.Default(json.toString(), false));
  }
}
