package dev.refract.steps.reshape;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonValueReader;
import dev.refract.schemas.json.JsonWriter;

/** Finds the elements of an array that a Json field or a union holds. For one thread. */
final class JsonArray {
  static final Type TYPE = Type.list(Type.of(Kind.JSON));

  private final String name;
  private final JsonValueReader reader = new JsonValueReader();
  private final ByteBuilder json = new ByteBuilder();
  private final Value elements = new Value(TYPE);

  JsonArray(String name) {
    this.name = name;
  }

  /** A list of Json values, or null. */
  Value read(Value array) {
    JsonWriter.write(array, json.clear());
    if (!array.isNull()) {
      require(json.array(), 0, json.length(), name);
    }
    reader.read(json.array(), 0, json.length(), elements);
    return elements;
  }

  /** Refuses a field's JSON text unless it is an array. */
  static void require(byte[] json, int offset, int length, String field) {
    if (json[offset] != '[') {
      throw BadDataException.badValue(
              "found " + BadDataException.excerpt(json, offset, length) + ", expected a list",
              "fix the value: only a list or null can be exploded")
          .inField(field);
    }
  }
}
