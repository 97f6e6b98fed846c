package dev.refract.schemas.infer;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.json.JsonCursor;
import dev.refract.schemas.json.JsonRecordReader;
import dev.refract.schemas.json.ObjectKeys;
import dev.refract.schemas.scan.NumberText;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/** Widens a shape to cover JSON records. A broken record leaves it as it was. For one thread. */
public final class JsonSurvey {
  private final JsonCursor cursor = JsonCursor.forData();
  private final NumberText number = new NumberText();
  private final TextSurvey text = new TextSurvey();
  private final Shape records;

  public JsonSurvey(Shape records) {
    this.records = records;
  }

  /**
   * Takes in one record of valid UTF-8.
   *
   * @throws BadDataException if it is no JSON object
   */
  public void add(byte[] json, int from, int to) {
    try {
      JsonToken first = cursor.open(json, from, to);
      if (first != JsonToken.START_OBJECT) {
        cursor.skipValue();
        throw JsonRecordReader.notAnObject(json, from, to);
      }
      // Nearly every record changes nothing. The rest are read again, now known to be whole.
      boolean covered = visit(first, records, false);
      cursor.expectEnd();
      if (!covered) {
        visit(cursor.open(json, from, to), records, true);
      }
    } catch (JacksonException e) {
      throw cursor.explain(e);
    }
  }

  /** Steps over a value, widening the shape if asked, and returns whether it covers the value. */
  private boolean visit(JsonToken token, Shape shape, boolean widen) {
    if (token == JsonToken.VALUE_NULL) {
      return true;
    }
    if (token.isNumeric()) {
      return visitNumber(shape.numbers, widen);
    }
    if (token == JsonToken.VALUE_STRING) {
      int from = cursor.tokenStart() + 1;
      int to = cursor.skipValue() - 1;
      if (widen) {
        shape.add(Shape.STRING);
        text.add(shape.text, cursor.buffer(), from, to);
      }
      return shape.has(Shape.STRING) && text.isCovered(shape.text, cursor.buffer(), from, to);
    }
    int flag =
        token.isBoolean()
            ? Shape.BOOLEAN
            : token == JsonToken.START_OBJECT ? Shape.OBJECT : Shape.ARRAY;
    if (widen) {
      shape.add(flag);
    } else if (!shape.has(flag)) {
      cursor.skipValue();
      return false;
    }
    return flag == Shape.BOOLEAN
        || (flag == Shape.OBJECT
            ? visitMembers(shape, widen)
            : visitElements(shape.element(), widen));
  }

  private boolean visitNumber(NumberShape shape, boolean widen) {
    byte[] json = cursor.buffer();
    int from = cursor.tokenStart();
    int to = cursor.tokenEnd();
    if (!widen) {
      return shape.covers(number, json, from, to);
    }
    if (number.scan(json, from, to)) {
      shape.add(number);
    } else {
      shape.addNonFinite(number);
    }
    return true;
  }

  private boolean visitMembers(Shape object, boolean widen) {
    if (object.has(Shape.KEYS_ARE_DATA)) {
      cursor.skipValue();
      return true;
    }
    boolean covered = true;
    ObjectKeys<Shape> keys = object.keys();
    for (ObjectKeys.Key<Shape> key = keys.first(cursor);
        key != null;
        key = keys.next(cursor, key)) {
      Shape member = keys.targetOf(key);
      if (member == null && (!widen || object.isFull())) {
        cursor.skipValue();
        covered &= object.isFull();
      } else {
        covered &=
            visit(
                cursor.currentToken(), member == null ? object.member(key.name()) : member, widen);
      }
    }
    return covered;
  }

  private boolean visitElements(Shape element, boolean widen) {
    boolean covered = true;
    for (JsonToken token = cursor.nextToken();
        token != JsonToken.END_ARRAY;
        token = cursor.nextToken()) {
      covered &= visit(token, element, widen);
    }
    return covered;
  }
}
