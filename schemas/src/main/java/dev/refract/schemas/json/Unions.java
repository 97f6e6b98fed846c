package dev.refract.schemas.json;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Finds the branch of a union that a plain JSON value belongs to. For one thread. */
final class Unions {
  private static final int NO_FIT = 4;

  /** A value, by its offset, that is to go into a union. */
  private record Place(int offset, Type union, boolean rejectingExtraFields) {}

  /** The branch that took a value and whether it had a field for every key, or why none did. */
  private record Choice(int branch, boolean strictly, @Nullable BadDataException problem) {}

  private final JsonValueReader reader;

  /**
   * The choices made inside the outermost union. Each branch that is tried reads the unions in it
   * again, so without this the time would be exponential in their depth.
   */
  private @Nullable Map<Place, Choice> choices;

  Unions(JsonValueReader reader) {
    this.reader = reader;
  }

  void read(JsonCursor cursor, JsonToken token, Value union, DemandLevel level) {
    if (reader.isInferred()) {
      reader.read(cursor, token, union.choose(nearest(token, union.type())), level);
      return;
    }
    Map<Place, Choice> outer = choices;
    boolean rejecting = reader.rejectsExtraFields();
    try {
      Choice choice =
          token.isScalarValue() ? search(cursor, token, union) : searchOnce(cursor, token, union);
      BadDataException problem = choice.problem();
      if (problem != null) {
        throw problem;
      }
    } finally {
      choices = outer;
      reader.setRejectExtraFields(rejecting);
    }
    if (union.branch().isNull()) {
      union.setNull();
    }
  }

  /** Inference makes one branch for each sort of token, so the nearest is the right one. */
  private static int nearest(JsonToken token, Type union) {
    int best = 0;
    for (int i = 1; i < union.members().size(); i++) {
      if (distance(token, union.member(i).kind()) < distance(token, union.member(best).kind())) {
        best = i;
      }
    }
    return best;
  }

  /** Like {@link #search}, but reuses the choice if this value was searched before. */
  private Choice searchOnce(JsonCursor cursor, JsonToken token, Value union) {
    Map<Place, Choice> known = choices == null ? new HashMap<>() : choices;
    choices = known;
    Place place = new Place(cursor.tokenStart(), union.type(), reader.rejectsExtraFields());
    Choice choice = known.get(place);
    if (choice == null) {
      choice = search(cursor, token, union);
      known.put(place, choice);
    } else if (choice.problem() == null) {
      reader.setRejectExtraFields(choice.strictly());
      reader.read(cursor, token, union.choose(choice.branch()), DemandLevel.VALUE);
    }
    return choice;
  }

  /** Tries the branches, and leaves the value in the one that takes it. */
  private Choice search(JsonCursor cursor, JsonToken token, Value union) {
    byte[] json = cursor.buffer();
    int from = cursor.tokenStart();
    int to = cursor.skipValue();
    boolean rejecting = reader.rejectsExtraFields();
    List<Integer> order = candidates(token, union.type());
    // A branch that has a place for every key beats an earlier one that would ignore some.
    Choice choice = tryEach(order, json, from, to, union, true);
    if (choice.problem() != null && !rejecting && token.isStructStart()) {
      if (token == JsonToken.START_OBJECT) {
        keepRecordsWithMostKeys(order, union.type(), keysOf(json, from, to));
      }
      choice = tryEach(order, json, from, to, union, false);
    }
    return choice;
  }

  private static List<Integer> candidates(JsonToken token, Type union) {
    List<Integer> order = new ArrayList<>();
    for (int distance = 0; distance < NO_FIT; distance++) {
      for (int i = 0; i < union.members().size(); i++) {
        if (distance(token, union.member(i).kind()) == distance) {
          order.add(i);
        }
      }
    }
    return order;
  }

  private Choice tryEach(
      List<Integer> order, byte[] json, int from, int to, Value union, boolean strictly) {
    reader.setRejectExtraFields(strictly);
    BadDataException first = null;
    int nullBranch = -1;
    for (int branch : order) {
      try {
        Value value = union.choose(branch);
        reader.read(json, from, to, value);
        if (!value.isNull()) {
          return new Choice(branch, strictly, null);
        }
        nullBranch = branch;
      } catch (BadDataException e) {
        first = first == null ? e : first;
      }
    }
    // An empty string is null only where no branch takes it as a value.
    if (nullBranch >= 0) {
      union.choose(nullBranch).setNull();
      return new Choice(nullBranch, strictly, null);
    }
    // What is wrong inside the likeliest branch says more than a list of them all.
    if (first == null || first.field() == null) {
      first =
          BadDataException.mismatch(
              BadDataException.excerpt(json, from, to - from),
              union.type().toString(),
              "fix the value, or add a branch for it to the union");
    }
    return new Choice(0, strictly, first);
  }

  private Set<String> keysOf(byte[] json, int from, int to) {
    Set<String> keys = new HashSet<>();
    reader.reread(
        json,
        from,
        to,
        (cursor, token) -> {
          for (String key = cursor.nextName(); key != null; key = cursor.nextName()) {
            keys.add(key.toLowerCase(Locale.ROOT));
            cursor.nextToken();
            cursor.skipValue();
          }
        });
    return keys;
  }

  /** A record that takes fewer keys might succeed only because it ignores the bad value. */
  private static void keepRecordsWithMostKeys(List<Integer> order, Type union, Set<String> keys) {
    long most = order.stream().mapToLong(i -> keysTaken(union.member(i), keys)).max().orElse(0);
    order.removeIf(
        i -> union.member(i).kind() == Kind.RECORD && keysTaken(union.member(i), keys) < most);
  }

  private static long keysTaken(Type branch, Set<String> keys) {
    return branch.kind() != Kind.RECORD
        ? 0
        : branch.members().stream()
            .filter(field -> keys.contains(field.name().toLowerCase(Locale.ROOT)))
            .count();
  }

  /** How far a kind is from being a token's natural one. */
  private static int distance(JsonToken token, Kind kind) {
    boolean natural =
        switch (token) {
          case VALUE_STRING -> kind == Kind.STRING;
          case VALUE_NUMBER_INT -> kind.isWholeNumber();
          case VALUE_NUMBER_FLOAT -> kind.isNumber() && !kind.isWholeNumber();
          case START_ARRAY -> kind == Kind.LIST;
          case START_OBJECT -> kind == Kind.RECORD || kind == Kind.MAP;
          default -> kind == Kind.BOOLEAN;
        };
    if (natural) {
      return 0;
    }
    if (token.isNumeric()
        ? kind.isNumber()
        : token == JsonToken.VALUE_STRING && (kind == Kind.ENUM || kind == Kind.LOCAL_DATE)) {
      return 1;
    }
    // A timestamp would take a date as well, so it comes after.
    if (kind == Kind.JSON || (token == JsonToken.VALUE_STRING && kind.isTemporal())) {
      return 2;
    }
    return token.isScalarValue() && !kind.isNested() ? 3 : NO_FIT;
  }
}
