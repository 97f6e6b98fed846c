package dev.refract.schemas.json;

import static java.util.Objects.requireNonNull;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Value;
import dev.refract.schemas.check.RecordCompleter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * One place in a JSON record, with the fields that take their values from it or from inside it. The
 * tree of these fills a record in one pass. A bad value is left as its field's problem.
 */
final class PathNode {
  /** Where a key leads, if anywhere, and whether it is spelt just as the schema spells it. */
  private record Match(@Nullable PathNode node, boolean exact) {}

  private static final Match NO_MATCH = new Match(null, false);

  private final JsonValueReader values;
  private final Map<String, PathNode> byKey = new LinkedHashMap<>();
  private final Map<Integer, PathNode> byIndex = new HashMap<>();
  private final Map<String, Match> byFoldedKey = new HashMap<>();
  private final ObjectKeys<Match> keys = new ObjectKeys<>(this::match);

  /** The fields whose value is this place's. */
  private int[] targets = {};

  /** The fields whose value is this place's or lies inside it. */
  private int[] fieldsBelow = {};

  private boolean hasChildren;

  /** The usual case: one field takes the value, and none looks inside it. Otherwise -1. */
  private int onlyField = -1;

  private @Nullable DemandLevel ownLevel;
  private long objectsRead;

  // The last of the parent's objects that had this key, and how it spelt the key.
  private long foundIn;
  private boolean foundExactly;

  private PathNode(JsonValueReader values) {
    this.values = values;
  }

  static PathNode compile(List<Field> fields, JsonValueReader values) {
    PathNode root = new PathNode(values);
    for (int i = 0; i < fields.size(); i++) {
      PathNode node = root;
      for (JsonPath.Step step : fields.get(i).source().steps()) {
        node.hasChildren = true;
        node =
            step.key() == null
                ? node.byIndex.computeIfAbsent(step.index(), index -> new PathNode(values))
                : node.byKey.computeIfAbsent(step.key(), key -> new PathNode(values));
        node.fieldsBelow = plus(node.fieldsBelow, i);
      }
      node.targets = plus(node.targets, i);
    }
    root.hasChildren |= fields.isEmpty();
    root.index();
    return root;
  }

  private static int[] plus(int[] array, int element) {
    int[] longer = Arrays.copyOf(array, array.length + 1);
    longer[array.length] = element;
    return longer;
  }

  private void index() {
    onlyField = targets.length == 1 && !hasChildren ? targets[0] : -1;
    if (!values.isInferred()) {
      byKey.forEach(
          (key, node) ->
              byFoldedKey.merge(
                  key.toLowerCase(Locale.ROOT), new Match(node, false), (a, b) -> NO_MATCH));
    }
    byKey.values().forEach(PathNode::index);
    byIndex.values().forEach(PathNode::index);
  }

  /** Sets what is needed of the value under a key, in place of what is needed of its parent. */
  void setLevel(String key, DemandLevel level) {
    requireNonNull(byKey.get(key)).ownLevel = level;
  }

  /** Whether a record that is no object can hold any of the fields. */
  boolean takes(JsonToken token) {
    return targets.length > 0 || (token == JsonToken.START_ARRAY && !byIndex.isEmpty());
  }

  void read(JsonCursor cursor, JsonToken token, Value record, DemandLevel level) {
    if (onlyField >= 0) {
      readField(cursor, token, record.child(onlyField), level);
    } else if (targets.length == 0) {
      readInside(cursor, token, record, level);
    } else {
      readRepeatedly(cursor, record, level);
    }
  }

  private void readField(JsonCursor cursor, JsonToken token, Value field, DemandLevel level) {
    int depth = token.isStructStart() ? cursor.depth() - 1 : Integer.MAX_VALUE;
    try {
      values.read(cursor, token, field, level);
    } catch (BadDataException e) {
      cursor.leaveTo(depth);
      field.setProblem(e);
    }
  }

  /** Reads the value once for each field that takes it, and once for those inside it. */
  private void readRepeatedly(JsonCursor cursor, Value record, DemandLevel level) {
    int start = cursor.tokenStart();
    int end = cursor.skipValue();
    if (hasChildren) {
      values.reread(
          cursor.buffer(), start, end, (again, token) -> readInside(again, token, record, level));
    }
    for (int target : targets) {
      values.reread(
          cursor.buffer(),
          start,
          end,
          (again, token) -> readField(again, token, record.child(target), level));
    }
  }

  private void readInside(JsonCursor cursor, JsonToken token, Value record, DemandLevel level) {
    // A repeated key replaces all that the earlier one gave.
    for (int field : fieldsBelow) {
      record.child(field).setAbsent();
    }
    if (token == JsonToken.START_OBJECT) {
      readObject(cursor, record, level);
    } else if (token == JsonToken.START_ARRAY && !byIndex.isEmpty()) {
      readArray(cursor, record, level);
    } else {
      cursor.skipValue();
    }
  }

  private void readObject(JsonCursor cursor, Value record, DemandLevel level) {
    long object = ++objectsRead;
    int start = cursor.tokenEnd() - 1;
    boolean repeats = false;
    for (ObjectKeys.Key<Match> key = keys.first(cursor);
        key != null;
        key = keys.next(cursor, key)) {
      Match match = requireNonNull(keys.targetOf(key));
      PathNode child = match.node();
      if (child == null || (child.foundIn == object && child.foundExactly && !match.exact())) {
        skipExtraField(cursor, key.name());
        continue;
      }
      repeats |= child.foundIn == object;
      child.foundIn = object;
      child.foundExactly = match.exact();
      DemandLevel childLevel = child.ownLevel == null ? level : child.ownLevel;
      if (childLevel == DemandLevel.NOTHING) {
        cursor.skipValue();
      } else if (child.onlyField >= 0) {
        // Not by way of read(), which is recursive and so is not inlined.
        readField(cursor, cursor.currentToken(), record.child(child.onlyField), childLevel);
      } else {
        child.read(cursor, cursor.currentToken(), record, childLevel);
      }
    }
    if (repeats) {
      values.checkRepeatedKeys(cursor, start, this::matchIfRead);
    }
  }

  private void skipExtraField(JsonCursor cursor, String name) {
    if (targets.length == 0 && values.rejectsExtraFields()) {
      throw RecordCompleter.extraField(name);
    }
    cursor.skipValue();
  }

  private Match match(String key) {
    PathNode exact = byKey.get(key);
    return exact != null
        ? new Match(exact, true)
        : byFoldedKey.getOrDefault(key.toLowerCase(Locale.ROOT), NO_MATCH);
  }

  private @Nullable Match matchIfRead(String key) {
    Match match = match(key);
    PathNode node = match.node();
    return node == null || node.ownLevel == DemandLevel.NOTHING ? null : match;
  }

  /** Finds the elements first, as an index may count from the end. */
  private void readArray(JsonCursor cursor, Value record, DemandLevel level) {
    IntStream.Builder found = IntStream.builder();
    while (cursor.nextToken() != JsonToken.END_ARRAY) {
      found.add(cursor.tokenStart()).add(cursor.skipValue());
    }
    int[] bounds = found.build().toArray();
    byIndex.forEach(
        (index, child) -> {
          int at = index < 0 ? bounds.length + 2 * index : 2 * index;
          if (at >= 0 && at < bounds.length) {
            values.reread(
                cursor.buffer(),
                bounds[at],
                bounds[at + 1],
                (again, token) -> child.read(again, token, record, level));
          }
        });
  }
}
