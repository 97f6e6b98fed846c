package dev.refract.schemas.json;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.JsonPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/** Sees whether a document is plainly a wrapper around records, so that a message can say so. */
public final class Envelopes {
  private static final int DEEPEST = 3;
  private static final Set<String> USUAL_KEYS =
      Set.of("records", "data", "results", "rows", "hits", "features", "logevents", "value");

  private final JsonCursor cursor = JsonCursor.forData();
  private final List<JsonPath.Step> steps = new ArrayList<>();

  /** The first array of objects under one of the {@link #USUAL_KEYS}. */
  private @Nullable JsonPath underUsualKey;

  /** The array or object of records that takes the most bytes. */
  private @Nullable JsonPath largest;

  private int largestSize;

  /** The array of records that is being read, which counts even if the text ends inside it. */
  private @Nullable JsonPath openArray;

  private int openArrayStart;

  /**
   * Where the records lie in the first document of some text.
   *
   * @param to the text's end, which may cut the document short
   */
  public Optional<JsonPath> recordsIn(byte[] json, int from, int to) {
    underUsualKey = largest = openArray = null;
    largestSize = 0;
    steps.clear();
    int end = to;
    try {
      if (cursor.open(json, from, to) == JsonToken.START_OBJECT) {
        visitObject();
        end = cursor.tokenEnd();
      }
    } catch (JacksonException | BadDataException e) {
      keepIfLargest(openArray, to - openArrayStart);
    }
    int next = end;
    while (next < to && JsonText.isSpace(json[next])) {
      next++;
    }
    // Among other documents, one with a long list is more likely an order than an envelope.
    boolean dominant = next == to && largestSize > (end - from) / 2;
    return Optional.ofNullable(underUsualKey != null ? underUsualKey : dominant ? largest : null);
  }

  /** The advice to go with such a path. */
  public static String option(JsonPath path) {
    return "--records '" + BadDataException.printable(path.toString()).replace("'", "'\\''") + "'";
  }

  /** Reads the object that the cursor has just entered, and returns its first key. */
  private @Nullable String visitObject() {
    int start = cursor.tokenEnd();
    String first = null;
    String firstInside = null;
    int members = 0;
    boolean alike = true;
    for (String key = cursor.nextName(); key != null; key = cursor.nextName()) {
      steps.add(new JsonPath.Step(key, 0));
      String inside = visitMember(key);
      steps.remove(steps.size() - 1);
      if (members++ == 0) {
        first = key;
        firstInside = inside;
      }
      alike &= inside != null && Objects.equals(inside, firstInside);
    }
    // Members that are all objects with the same first key are records, keyed by an ID.
    if (alike && members > 1) {
      keepIfLargest(new JsonPath(List.copyOf(steps)), cursor.tokenEnd() - start);
    }
    return first;
  }

  /** Returns the first key of the member's value, if that is an object. */
  private @Nullable String visitMember(String key) {
    JsonToken token = cursor.nextToken();
    if (token == JsonToken.START_OBJECT && steps.size() < DEEPEST) {
      return visitObject();
    }
    if (token == JsonToken.START_ARRAY) {
      visitArray(key);
    } else {
      cursor.skipValue();
    }
    return null;
  }

  private void visitArray(String key) {
    openArrayStart = cursor.tokenEnd() - key.length();
    int objects = 0;
    for (JsonToken next = cursor.nextToken();
        next != JsonToken.END_ARRAY;
        next = cursor.nextToken()) {
      if (next == JsonToken.START_OBJECT && ++objects <= 2) {
        JsonPath path = new JsonPath(List.copyOf(steps));
        openArray = objects == 2 ? path : null;
        if (underUsualKey == null && USUAL_KEYS.contains(key.toLowerCase(Locale.ROOT))) {
          underUsualKey = path;
        }
      }
      cursor.skipValue();
    }
    keepIfLargest(openArray, cursor.tokenEnd() - openArrayStart);
    openArray = null;
  }

  private void keepIfLargest(@Nullable JsonPath path, int size) {
    if (path != null && size > largestSize) {
      largest = path;
      largestSize = size;
    }
  }
}
