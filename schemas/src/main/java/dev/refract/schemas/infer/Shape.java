package dev.refract.schemas.infer;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.scan.NumberText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that was seen at one place in the records: the sorts of value, and the shapes inside them. It
 * only ever widens, so the shapes of an input's splits merge, in order, into the shape of the
 * whole.
 */
public final class Shape implements Serializable {
  private static final long serialVersionUID = 1;

  static final int BOOLEAN = 1;
  static final int NUMBER = 1 << 1;
  static final int STRING = 1 << 2;
  static final int OBJECT = 1 << 3;
  static final int ARRAY = 1 << 4;
  static final int NOT_LONG = 1 << 5;
  static final int NOT_DOUBLE = 1 << 6;
  static final int NOT_DECIMAL = 1 << 7;

  /** Seen in a format whose cells have no types, so a mix is all text. */
  static final int UNTYPED = 1 << 8;

  /** Named by a header, and so matched in any letter case. */
  static final int HEADED = 1 << 9;

  /** In a header beside a name that differs from its own only in letter case. */
  static final int HAS_TWIN = 1 << 10;

  /** A column that exists only if it holds a value. */
  static final int NAMELESS = 1 << 11;

  /** A number such as 12.10 or 5, which a Double would print in another way. */
  static final int RESPELT_BY_DOUBLE = 1 << 12;

  static final int EXPONENT = 1 << 13;

  /** A cell such as 12E5, which is as likely a code as a number. */
  static final int CODE = 1 << 14;

  /** A cell of text that would be no number even with a decimal comma. */
  static final int WORDS = 1 << 15;

  /** Text that is an ISO 8601 date or time. */
  static final int TIME = 1 << 16;

  static final int NOT_TIME = 1 << 17;

  /** Counts the keys in the record, or those inside one of its outermost arrays. */
  private static final class KeyCount implements Serializable {
    private static final long serialVersionUID = 1;
    private final boolean columns;
    private int keys;

    KeyCount(boolean columns) {
      this.columns = columns;
    }
  }

  private final KeyCount count;
  private final Map<String, Shape> members = new LinkedHashMap<>();
  private @Nullable Shape element;
  private int seen;
  private int wholeDigits;
  private int fractionDigits;
  private @Nullable String firstNumber;
  private @Nullable String firstText;
  private @Nullable String firstNotTime;

  /** The shape of no records. */
  public Shape() {
    this(new KeyCount(true));
  }

  private Shape(KeyCount count) {
    this.count = count;
  }

  /** The shape under a key, made if need be. */
  public Shape member(String key) {
    Shape member = members.get(key);
    if (member == null) {
      member = new Shape(count);
      // An object is no column itself, so its first key adds none.
      boolean addsColumn = count.keys == 0 || !members.isEmpty();
      if (addsColumn && ++count.keys > Limits.COLUMNS && count.columns) {
        throw new FailedRunException(
            "the input has more than the limit of "
                + Limits.COLUMNS
                + " columns, counting nested keys; "
                + "give a --schema that picks some, or that declares the object whose keys vary as Json");
      }
      if (!isOpaque()) {
        members.put(key, member);
      }
    }
    return member;
  }

  @Nullable Shape existingMember(String key) {
    return members.get(key);
  }

  Shape element() {
    if (element == null) {
      element = new Shape(count.columns ? new KeyCount(false) : count);
    }
    return element;
  }

  /** Whether this is inside an array with so many keys that it is kept as JSON text. */
  boolean isOpaque() {
    return count.keys > Limits.COLUMNS;
  }

  boolean has(int flags) {
    return (seen & flags) == flags;
  }

  void add(int flags) {
    seen |= flags;
  }

  boolean covers(NumberText number) {
    return has(flagsOf(number))
        && number.wholeDigits() <= wholeDigits
        && number.fractionDigits() <= fractionDigits;
  }

  void addNumber(NumberText number, byte[] text, int from, int to) {
    add(flagsOf(number));
    wholeDigits = Math.max(wholeDigits, number.wholeDigits());
    fractionDigits = Math.max(fractionDigits, number.fractionDigits());
    if (firstNumber == null) {
      firstNumber = BadDataException.excerpt(text, from, to - from);
    }
  }

  void addText(int flags, byte[] text, int from, int to) {
    add(STRING | flags);
    if (firstNotTime == null && has(NOT_TIME)) {
      firstNotTime = BadDataException.excerpt(text, from, to - from);
    }
    if (firstText == null) {
      firstText = BadDataException.excerpt(text, from, to - from);
    }
  }

  private int flagsOf(NumberText number) {
    return NUMBER
        | (number.hasExponent() ? EXPONENT : number.isPrintedAsDouble() ? 0 : RESPELT_BY_DOUBLE)
        | (number.isPlainInteger() && number.fitsLong() ? 0 : NOT_LONG)
        | (has(NOT_DOUBLE) || !number.fitsDouble() ? NOT_DOUBLE : 0)
        | (number.fitsDecimal() ? 0 : NOT_DECIMAL);
  }

  /** Takes in the shape of records that come after this one's. */
  public void merge(Shape later) {
    seen |= later.seen;
    wholeDigits = Math.max(wholeDigits, later.wholeDigits);
    fractionDigits = Math.max(fractionDigits, later.fractionDigits);
    firstNumber = firstNumber != null ? firstNumber : later.firstNumber;
    firstText = firstText != null ? firstText : later.firstText;
    firstNotTime = firstNotTime != null ? firstNotTime : later.firstNotTime;
    if (later.isOpaque()) {
      count.keys = later.count.keys;
    }
    later.members.forEach((key, shape) -> member(key).merge(shape));
    if (later.element != null) {
      element().merge(later.element);
    }
  }

  /** The narrowest schema that holds every value seen, unchanged. */
  public RecordSchema toSchema() {
    return RecordSchema.of(RecordSchema.Origin.INFERRED, fields());
  }

  private List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    boolean headed = !has(OBJECT) && members.values().stream().allMatch(shape -> shape.has(HEADED));
    (headed ? columns() : members).forEach((key, shape) -> fields.add(shape.toField(key)));
    return fields;
  }

  /** The members, where all come from headers: each under the first spelling of its name. */
  private Map<String, Shape> columns() {
    Set<String> keptApart = new HashSet<>();
    members.forEach(
        (name, shape) -> {
          if (shape.has(HAS_TWIN)) {
            keptApart.add(name.toLowerCase(Locale.ROOT));
          }
        });
    Map<String, String> spellings = new HashMap<>();
    Map<String, Shape> columns = new LinkedHashMap<>();
    members.forEach(
        (name, shape) -> {
          String folded = name.toLowerCase(Locale.ROOT);
          String first =
              keptApart.contains(folded) ? name : spellings.computeIfAbsent(folded, key -> name);
          columns.computeIfAbsent(first, key -> new Shape()).merge(shape);
        });
    columns.values().removeIf(shape -> shape.has(NAMELESS) && !shape.has(UNTYPED));
    return columns;
  }

  private Field toField(String name) {
    Field field = Field.of(name, toType());
    if (has(CODE) && field.type().kind().isNumber()) {
      return field.withSettings(Map.of(Field.DECLARED_AS, "String"));
    }
    if (has(RESPELT_BY_DOUBLE)
        && !has(EXPONENT)
        && !has(NOT_DECIMAL)
        && field.type().kind() == Kind.DOUBLE) {
      return field.withSettings(Map.of(Field.DECLARED_AS, "Decimal"));
    }
    if (has(TIME) && (seen & (NUMBER | BOOLEAN | OBJECT | ARRAY)) == 0) {
      return field.withSettings(
          has(NOT_TIME)
              ? Map.of(Field.MIXED, "times and other text, such as " + firstNotTime)
              : Map.of(Field.SORT_AS, "Timestamp"));
    }
    if (has(STRING | UNTYPED) && !has(WORDS)) {
      return field.withSettings(
          Map.of(
              Field.MIXED,
              "numbers and text, such as "
                  + firstText
                  + ", which is text without --decimal-comma"));
    }
    return has(NUMBER | STRING)
        ? field.withSettings(
            Map.of(
                Field.MIXED,
                "numbers and text, such as the number "
                    + firstNumber
                    + " and the text "
                    + firstText))
        : field;
  }

  private Type toType() {
    List<Type> types = new ArrayList<>();
    if (has(BOOLEAN)) {
      types.add(Type.of(Kind.BOOLEAN));
    }
    if (has(NUMBER)) {
      types.add(numberType());
    }
    if (has(STRING)) {
      types.add(Type.of(Kind.STRING));
    }
    if (has(OBJECT) || has(ARRAY)) {
      types.add(types.isEmpty() ? nestedType() : Type.of(Kind.JSON));
    }
    if (types.isEmpty() || (types.size() > 1 && has(UNTYPED))) {
      return Type.of(Kind.STRING);
    }
    if (has(NOT_DECIMAL | NOT_DOUBLE)) {
      return Type.of(has(UNTYPED) ? Kind.STRING : Kind.JSON);
    }
    return types.size() == 1 ? types.get(0) : Type.union(types);
  }

  private Type numberType() {
    if (!has(NOT_LONG)) {
      return Type.of(Kind.LONG);
    }
    return has(NOT_DOUBLE)
        ? Type.decimal(Math.max(1, wholeDigits + fractionDigits), fractionDigits)
        : Type.of(Kind.DOUBLE);
  }

  private Type nestedType() {
    if (has(ARRAY) && !has(OBJECT) && !element().isOpaque()) {
      return Type.list(element().toType());
    }
    return has(ARRAY) || members.isEmpty() ? Type.of(Kind.JSON) : Type.record(fields());
  }
}
