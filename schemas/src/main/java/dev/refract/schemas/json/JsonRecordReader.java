package dev.refract.schemas.json;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Field;
import dev.refract.schemas.Limits;
import dev.refract.schemas.NativeEncoding;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/** Reads JSON records into one reused record. For one thread. */
public final class JsonRecordReader {
  private final JsonCursor cursor = JsonCursor.forData();
  private final RecordSettable output;
  private final PathNode paths;
  private final boolean withNative;

  public JsonRecordReader(RecordSettable output, boolean rejectExtraFields) {
    this(output, rejectExtraFields, false);
  }

  /**
   * @param lastKeyWins whether a key may come twice with different values
   */
  public JsonRecordReader(RecordSettable output, boolean rejectExtraFields, boolean lastKeyWins) {
    this.output = output;
    List<Field> fields = output.schema().fields();
    boolean inferred = output.schema().origin() == RecordSchema.Origin.INFERRED;
    JsonValueReader values = new JsonValueReader(inferred, lastKeyWins);
    values.setRejectExtraFields(rejectExtraFields && !inferred);
    paths = PathNode.compile(fields, values);
    withNative = inferred && output.takesNative(NativeEncoding.JSON);
    // Such a schema lacks some of the input's keys, which only a copy of the record keeps.
    if (inferred && !withNative && fields.size() > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    }
    for (int i = 0; inferred && i < fields.size(); i++) {
      paths.setLevel(fields.get(i).name(), output.level(i, withNative));
    }
  }

  /**
   * Fills the cleared record from valid UTF-8. A bad value becomes its field's {@linkplain
   * Value#problem problem}.
   *
   * @throws BadDataException if the record as a whole is bad
   */
  public void read(byte[] json, int from, int to) {
    try {
      readValue(cursor.open(json, from, to));
      cursor.expectEnd();
    } catch (JacksonException e) {
      throw cursor.explain(e);
    }
    if (withNative) {
      output.setNative(json, from, to - from);
    }
  }

  /** Turns to the text of an array, whose elements {@link #readNextElement} then reads. */
  public void openArray(byte[] json, int from, int to) {
    cursor.open(json, from, to);
  }

  /** Fills the cleared record, unless the element is null. Returns false at the array's end. */
  public boolean readNextElement() {
    try {
      JsonToken first = cursor.nextToken();
      if (first == JsonToken.END_ARRAY) {
        cursor.expectEnd();
        return false;
      } else if (first != JsonToken.VALUE_NULL) {
        readValue(first);
      }
      return true;
    } catch (JacksonException e) {
      throw cursor.explain(e);
    }
  }

  private void readValue(JsonToken first) {
    if (first != JsonToken.START_OBJECT && !paths.takes(first)) {
      throw notAnObject(cursor.buffer(), cursor.tokenStart(), cursor.skipValue());
    }
    try {
      paths.read(cursor, first, output.root(), DemandLevel.VALUE);
    } catch (StackOverflowError e) {
      // Hundreds of unions in one another can fill a thread's stack within the limit on nesting.
      throw new BadDataException(
          "bad-record",
          "the record nests too deeply for its schema",
          "read the nested field as Json, or raise the JVM's -Xss");
    }
  }

  /** The complaint about a record that is valid JSON but no object. */
  public static BadDataException notAnObject(byte[] json, int from, int to) {
    return new BadDataException(
        "bad-record",
        "found " + BadDataException.excerpt(json, from, to - from) + ", expected a JSON object",
        (json[from] == '['
                ? "if this array holds the records, give its whole path to --records"
                : "fix the record")
            + ", or read such values with a schema whose fields have a \"path\" of $ or $[0]");
  }
}
