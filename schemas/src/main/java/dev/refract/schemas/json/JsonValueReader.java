package dev.refract.schemas.json;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.RecordCompleter;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.text.TextReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/** Reads JSON into a value of any type. For one thread. */
public final class JsonValueReader {
  private final boolean inferred;
  private final boolean lastKeyWins;
  private final TextReader text = new TextReader();
  private final IdentityHashMap<List<Field>, NestedRecord> records = new IdentityHashMap<>();
  private final Deque<JsonCursor> spareCursors = new ArrayDeque<>();
  private final Unions unions = new Unions(this);
  private boolean rejectExtraFields;

  private record NestedRecord(PathNode paths, RecordCompleter completer) {}

  public JsonValueReader() {
    this(false, false);
  }

  /** Under an inferred schema, keys match exactly and values keep their source text. */
  JsonValueReader(boolean inferred, boolean lastKeyWins) {
    this.inferred = inferred;
    this.lastKeyWins = lastKeyWins;
  }

  boolean isInferred() {
    return inferred;
  }

  boolean rejectsExtraFields() {
    return rejectExtraFields;
  }

  void setRejectExtraFields(boolean reject) {
    rejectExtraFields = reject;
  }

  /** Reads a whole JSON text. The value may point into it. */
  public void read(byte[] json, int from, int to, Value target) {
    reread(json, from, to, (cursor, token) -> read(cursor, token, target, DemandLevel.VALUE));
  }

  /** Reads a cell that holds JSON or, where the type allows one, a string with no quotes. */
  public void readCell(byte[] cell, int from, int to, Value target) {
    try {
      read(cell, from, to, target);
    } catch (BadDataException e) {
      if (target.kind().isNested()) {
        throw e;
      }
      ByteBuilder quoted = new ByteBuilder();
      JsonText.quote(cell, from, to, quoted);
      read(quoted.array(), 0, quoted.length(), target);
    }
  }

  /** Runs a reader over a JSON text with a cursor of its own. */
  void reread(byte[] json, int from, int to, BiConsumer<JsonCursor, JsonToken> reader) {
    JsonCursor cursor = borrowCursor();
    try {
      reader.accept(cursor, cursor.open(json, from, to));
      cursor.expectEnd();
    } catch (JacksonException e) {
      throw cursor.explain(e);
    } finally {
      spareCursors.push(cursor);
    }
  }

  /** Tests the object that starts at an index of a cursor's text, without moving that cursor. */
  boolean lookAhead(JsonCursor cursor, int object, Predicate<JsonCursor> test) {
    JsonCursor ahead = borrowCursor();
    try {
      ahead.open(cursor.buffer(), object, cursor.end());
      return test.test(ahead);
    } catch (JacksonException e) {
      // The first cursor will come to the same fault, and say where it is.
      return false;
    } finally {
      spareCursors.push(ahead);
    }
  }

  private JsonCursor borrowCursor() {
    return spareCursors.isEmpty() ? JsonCursor.forData() : spareCursors.pop();
  }

  /**
   * Refuses an object that gives one field two different values, since one would be lost.
   *
   * @param fieldOf what a key is read into; null for a key that is not read
   */
  void checkRepeatedKeys(
      JsonCursor cursor, int object, Function<String, @Nullable Object> fieldOf) {
    if (!lastKeyWins) {
      lookAhead(cursor, object, ahead -> RepeatedKeys.check(ahead, fieldOf));
    }
  }

  /** Reads the cursor's current value. After a failure the cursor may be anywhere inside it. */
  void read(JsonCursor cursor, JsonToken token, Value target, DemandLevel level) {
    Kind kind = target.kind();
    if (token == JsonToken.VALUE_STRING && kind == Kind.STRING) {
      cursor.readString(target);
      UuidText.check(target);
    } else if (token == JsonToken.VALUE_NULL) {
      target.setNull();
    } else if (token.isNumeric() && kind.isNumber()) {
      readNumber(cursor, target, level);
    } else if (token.isBoolean() && kind == Kind.BOOLEAN) {
      target.setBoolean(token == JsonToken.VALUE_TRUE);
    } else if (token == JsonToken.VALUE_STRING && kind.isTemporal()) {
      readFromString(cursor, target);
    } else {
      readOther(cursor, token, target, level);
    }
  }

  private void readNumber(JsonCursor cursor, Value target, DemandLevel level) {
    if (inferred) {
      text.readInferred(cursor.buffer(), cursor.tokenStart(), cursor.tokenEnd(), target, level);
    } else {
      text.readJsonNumber(cursor.buffer(), cursor.tokenStart(), cursor.tokenEnd(), target);
    }
  }

  private void readFromString(JsonCursor cursor, Value target) {
    cursor.readString(target);
    text.read(target.bytes(), target.offset(), target.end(), target);
  }

  private void readOther(JsonCursor cursor, JsonToken token, Value target, DemandLevel level) {
    Kind kind = target.kind();
    int start = cursor.tokenStart();
    if (token == JsonToken.START_OBJECT && !inferred && LabelledValues.read(this, cursor, target)) {
      return;
    }
    if (kind == Kind.STRING && token.isScalarValue()) {
      text.read(cursor.buffer(), start, cursor.tokenEnd(), target);
    } else if (kind == Kind.JSON || kind == Kind.STRING) {
      ByteBuilder compact = target.storage();
      JsonText.compact(cursor.buffer(), start, cursor.skipValue(), compact);
      target.setSlice(compact);
      UuidText.check(target);
    } else if (kind == Kind.UNION) {
      unions.read(cursor, token, target, level);
    } else if (token == JsonToken.VALUE_STRING) {
      readFromString(cursor, target);
    } else if (token.isScalarValue() && !kind.isNested()) {
      text.readJsonNumber(cursor.buffer(), start, cursor.tokenEnd(), target);
    } else if (token == (kind == Kind.LIST ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)
        && kind.isNested()) {
      readNested(cursor, token, target, level);
      if (inferred) {
        target.setSource(cursor.buffer(), start, cursor.tokenEnd() - start);
      }
    } else {
      throw BadDataException.mismatch(
          BadDataException.excerpt(cursor.buffer(), start, cursor.skipValue() - start),
          target.type().toString(),
          "fix the value, give the field a \"path\" into it, or declare the field as Json");
    }
  }

  private void readNested(JsonCursor cursor, JsonToken token, Value target, DemandLevel level) {
    target.start();
    if (target.kind() == Kind.RECORD) {
      readRecord(cursor, token, target, level);
    } else if (target.kind() == Kind.MAP) {
      readMap(cursor, target);
    } else if (inferred && level != DemandLevel.VALUE) {
      cursor.skipValue();
    } else {
      for (JsonToken next = cursor.nextToken();
          next != JsonToken.END_ARRAY;
          next = cursor.nextToken()) {
        try {
          readMember(cursor, next, target.add());
        } catch (BadDataException e) {
          throw e.inField("[" + (target.size() - 1) + "]");
        }
      }
    }
  }

  private void readRecord(JsonCursor cursor, JsonToken token, Value target, DemandLevel level) {
    List<Field> fields = target.type().members();
    NestedRecord record = records.get(fields);
    if (record == null) {
      record = new NestedRecord(PathNode.compile(fields, this), new RecordCompleter(fields));
      records.put(fields, record);
    }
    record.paths().read(cursor, token, target, level);
    record.completer().completeAll(target);
  }

  private void readMap(JsonCursor cursor, Value map) {
    int object = cursor.tokenStart();
    boolean repeats = false;
    Map<String, Value> entries = new HashMap<>();
    for (String name = cursor.nextName(); name != null; name = cursor.nextName()) {
      try {
        Value value = entries.get(name);
        repeats |= value != null;
        if (value == null) {
          Value key = map.add();
          key.setString(name);
          text.read(key.bytes(), 0, key.length(), key);
          value = map.add();
          entries.put(name, value);
        }
        readMember(cursor, cursor.nextToken(), value);
      } catch (BadDataException e) {
        throw e.inField(name);
      }
    }
    if (repeats) {
      checkRepeatedKeys(cursor, object, name -> name);
    }
  }

  private void readMember(JsonCursor cursor, JsonToken token, Value member) {
    read(cursor, token, member, DemandLevel.VALUE);
    if (member.isNull() && !member.type().isNullable()) {
      throw RecordCompleter.missing();
    }
  }
}
