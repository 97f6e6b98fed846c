package dev.refract.format.sequencefile;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.NativeEncoding;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names of a file's key and value classes, which are all the schema that it has. */
record PairClasses(String key, String value) implements Serializable {
  private static final String ENCODING = "sequencefile";
  private static final String KEY_CLASS = "sequencefile.key";
  private static final String VALUE_CLASS = "sequencefile.value";
  private static final String METADATA = "sequencefile.metadata.";

  /** The classes that a schema's records are stored as, if they come from a SequenceFile. */
  static Optional<PairClasses> of(RecordSchema schema) {
    String key = schema.settings().get(KEY_CLASS);
    String value = schema.settings().get(VALUE_CLASS);
    return key == null || value == null
        ? Optional.empty()
        : Optional.of(new PairClasses(key, value));
  }

  /** The metadata that {@link #toSchema} was given. */
  static Map<String, String> metadataOf(RecordSchema schema) {
    return schema.settingsUnder(METADATA);
  }

  /** The native encoding of pairs with these classes, in the layout of {@link Pairs}. */
  NativeEncoding encoding() {
    return new NativeEncoding(ENCODING, key + "\n" + value);
  }

  RecordSchema toSchema(Map<String, String> metadata) {
    Map<String, String> settings = new HashMap<>(Map.of(KEY_CLASS, key, VALUE_CLASS, value));
    metadata.forEach((name, text) -> settings.put(METADATA + name, text));
    Type type =
        Type.record(
            List.of(
                Field.of("key", Writable.ofClass(key).type()),
                Field.of("value", Writable.ofClass(value).type())));
    return new RecordSchema(type, RecordSchema.Origin.EMBEDDED, encoding(), Map.copyOf(settings));
  }

  @Override
  public String toString() {
    return BadDataException.printable(key + " keys and " + value + " values");
  }
}
