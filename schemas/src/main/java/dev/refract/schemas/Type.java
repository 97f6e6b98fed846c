package dev.refract.schemas;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value: a {@link Kind} and what that kind needs besides. Immutable, and nullable
 * unless made otherwise. A record type may contain itself.
 */
public final class Type implements Serializable {
  private static final long serialVersionUID = 1;

  private final Kind kind;
  private boolean nullable = true;
  private String name = "";
  private String annotation = "";
  private String label = "";
  private int precision;
  private int scale;
  private @Nullable TimeUnit unit;
  private boolean date;
  private boolean placeholder;
  private List<String> symbols = List.of();
  private List<Field> members = List.of();
  private Spelling spelling = Spelling.STANDARD;
  private transient @Nullable EncodedNames encodedNames;

  private record EncodedNames(Function<String, byte[]> encoder, byte[][] names) {}

  private Type(Kind kind) {
    this.kind = kind;
  }

  /** A type that its kind describes fully. Times are to the nanosecond, and decimals unbounded. */
  public static Type of(Kind kind) {
    return new Type(kind);
  }

  public static Type decimal(int precision, int scale) {
    Type type = new Type(Kind.DECIMAL);
    type.precision = precision;
    type.scale = scale;
    return type;
  }

  /** A temporal type whose values are whole multiples of a unit of at most a second. */
  public static Type temporal(Kind kind, TimeUnit unit) {
    Type type = new Type(kind);
    type.unit = unit;
    return type;
  }

  /** A schema.json's Date: a day or, if its format shows a time, an instant to the millisecond. */
  public static Type date(boolean showsTime) {
    Type type = temporal(showsTime ? Kind.INSTANT : Kind.LOCAL_DATE, TimeUnit.MILLISECONDS);
    type.date = true;
    return type;
  }

  /** A String that stands where inference saw only nulls, so any other type would do as well. */
  public static Type placeholder() {
    Type type = new Type(Kind.STRING);
    type.placeholder = true;
    return type;
  }

  public static Type fixed(String name, int size) {
    Type type = new Type(Kind.FIXED);
    type.name = name;
    type.precision = size;
    return type;
  }

  public static Type enumeration(String name, List<String> symbols) {
    Type type = new Type(Kind.ENUM);
    type.name = name;
    type.symbols = List.copyOf(symbols);
    return type;
  }

  public static Type list(Type element) {
    return nested(Kind.LIST, List.of(Field.of("element", element)));
  }

  public static Type map(Type key, Type value) {
    return nested(Kind.MAP, List.of(Field.of("key", key), Field.of("value", value)));
  }

  /** A choice of types. Null is no branch: the union itself is nullable or not. */
  public static Type union(List<Type> branches) {
    return nested(Kind.UNION, branches.stream().map(b -> Field.of(b.toString(), b)).toList());
  }

  public static Type record(List<Field> fields) {
    return nested(Kind.RECORD, List.copyOf(fields));
  }

  /** A named record whose fields may refer to the record itself, which the function is given. */
  public static Type record(String name, Function<Type, List<Field>> fields) {
    Members members = new Members();
    Type type = nested(Kind.RECORD, members);
    type.name = name;
    members.fields.addAll(fields.apply(type));
    return type;
  }

  /** The JDK's read-only lists are replaced when deserialized, which breaks a recursive type. */
  private static final class Members extends AbstractList<Field> implements Serializable {
    private static final long serialVersionUID = 1;

    private final ArrayList<Field> fields = new ArrayList<>();

    @Override
    public Field get(int index) {
      return fields.get(index);
    }

    @Override
    public int size() {
      return fields.size();
    }
  }

  private static Type nested(Kind kind, List<Field> members) {
    Type type = new Type(kind);
    type.members = members;
    return type;
  }

  public Type withNullable(boolean nullable) {
    Type copy = copy();
    copy.nullable = nullable;
    return copy;
  }

  /** Keeps a logical type that changes nothing in how values are held, such as {@code uuid}. */
  public Type withAnnotation(String annotation) {
    Type copy = copy();
    copy.annotation = annotation;
    return copy;
  }

  /** Names a union's branch, so that JSON may wrap a value as Avro's does: {@code {"int": 1}}. */
  public Type withLabel(String label) {
    Type copy = copy();
    copy.label = label;
    return copy;
  }

  public Type withSpelling(Spelling spelling) {
    Type copy = copy();
    copy.spelling = spelling;
    return copy;
  }

  private Type copy() {
    Type copy = nested(kind, members);
    copy.nullable = nullable;
    copy.name = name;
    copy.annotation = annotation;
    copy.label = label;
    copy.precision = precision;
    copy.scale = scale;
    copy.unit = unit;
    copy.date = date;
    copy.placeholder = placeholder;
    copy.symbols = symbols;
    copy.spelling = spelling;
    return copy;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isNullable() {
    return nullable;
  }

  /** The full name of a record, enum or fixed type; empty where it has none. */
  public String name() {
    return name;
  }

  public String annotation() {
    return annotation;
  }

  public String label() {
    return label;
  }

  /** A decimal's most digits, or 0 where any precision and scale are allowed. */
  public int precision() {
    return precision;
  }

  public int scale() {
    return scale;
  }

  /** The bytes in a fixed value. */
  public int size() {
    return precision;
  }

  /** The finest step between two times of this type. */
  public TimeUnit unit() {
    return unit == null ? TimeUnit.NANOSECONDS : unit;
  }

  /** Whether the type names its unit, as a stored column does. If not, a writer chooses one. */
  public boolean hasFixedUnit() {
    return unit != null;
  }

  /** Whether this is a schema.json's {@link #date Date}. */
  public boolean isDate() {
    return date;
  }

  public boolean isPlaceholder() {
    return placeholder;
  }

  public List<String> symbols() {
    return symbols;
  }

  /**
   * A record's fields, a list's element, a map's key and value, or a union's branches. Copies of a
   * type share this list, so its identity tells when a walk has come round to the same record.
   */
  public List<Field> members() {
    return members;
  }

  public Type member(int index) {
    return members.get(index).type();
  }

  /**
   * The members' names as an encoder gives them. The last answer is kept, as a writer asks at every
   * record, so the caller must not change it.
   */
  public byte[][] encodedNames(Function<String, byte[]> encoder) {
    EncodedNames known = encodedNames;
    if (known == null || known.encoder() != encoder) {
      byte[][] names = members.stream().map(Field::name).map(encoder).toArray(byte[][]::new);
      known = new EncodedNames(encoder, names);
      encodedNames = known;
    }
    return known.names();
  }

  public Spelling spelling() {
    return spelling;
  }

  /** The name that users know: schema.json's, where it has one. */
  @Override
  public String toString() {
    return switch (kind) {
      case INSTANT -> date ? "Date" : "Timestamp";
      case LOCAL_DATE_TIME -> "LocalDateTime";
      case LOCAL_DATE -> date ? "Date" : "LocalDate";
      case LOCAL_TIME -> "LocalTime";
      case DECIMAL -> precision == 0 ? "Decimal" : "Decimal(" + precision + "," + scale + ")";
      case FIXED -> "Fixed(" + precision + ")";
      case LIST -> "List<" + member(0) + ">";
      case MAP -> "Map<" + member(0) + "," + member(1) + ">";
      case UNION -> members.stream().map(Field::name).collect(Collectors.joining(" or "));
      default -> kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
    };
  }
}
