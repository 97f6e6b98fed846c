package dev.refract.schemas.infer;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.json.JsonCursor;
import dev.refract.schemas.json.JsonRecordReader;
import dev.refract.schemas.scan.NumberText;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/** Widens a shape to cover JSON records. A broken record leaves it as it was. For one thread. */
public final class JsonSurvey {
  private final JsonCursor cursor = new JsonCursor();
  private final NumberText number = new NumberText();
  private final TimeSurvey times = new TimeSurvey();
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
    if (token == JsonToken.VALUE_NULL || shape.isOpaque()) {
      cursor.skipValue();
      return true;
    }
    if (token.isNumeric()) {
      number.scan(cursor.buffer(), cursor.tokenStart(), cursor.tokenEnd());
      if (widen) {
        shape.addNumber(number, cursor.buffer(), cursor.tokenStart(), cursor.tokenEnd());
      }
      return shape.covers(number);
    }
    if (token == JsonToken.VALUE_STRING) {
      int from = cursor.tokenStart() + 1;
      int to = cursor.skipValue() - 1;
      int flags = Shape.STRING | times.flagsOf(shape, cursor.buffer(), from, to);
      if (widen) {
        shape.addText(flags, cursor.buffer(), from, to);
      }
      return shape.has(flags);
    }
    int sort =
        token.isBoolean()
            ? Shape.BOOLEAN
            : token == JsonToken.START_OBJECT ? Shape.OBJECT : Shape.ARRAY;
    if (widen) {
      shape.add(sort);
    } else if (!shape.has(sort)) {
      cursor.skipValue();
      return false;
    }
    return sort == Shape.BOOLEAN
        || (sort == Shape.OBJECT
            ? visitMembers(shape, widen)
            : visitElements(shape.element(), widen));
  }

  private boolean visitMembers(Shape object, boolean widen) {
    boolean covered = true;
    for (String key = cursor.nextName(); key != null; key = cursor.nextName()) {
      Shape member = widen ? object.member(key) : object.existingMember(key);
      JsonToken token = cursor.nextToken();
      if (member == null) {
        cursor.skipValue();
        covered = false;
      } else {
        covered &= visit(token, member, widen);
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
