package dev.refract.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A cell that holds one value of a type, and is filled anew for each record. {@link Kind} says
 * which accessors apply. Slices point into the parser's buffer, so they last only until the next
 * record.
 */
public final class Value {
  private static final byte[] NO_BYTES = {};
  private static final Value[] NO_CHILDREN = {};
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** The cells that a list may hold before its further elements are packed. */
  private static final int MOST_CELLS = 1 << 16;

  // Not an enum: storing a reference costs a write barrier, for every value of every record.
  private static final byte ABSENT = 0;
  private static final byte NULL = 1;
  private static final byte BAD = 2;
  private static final byte SET = 3;
  private static final byte SET_WITH_TEXT = 4;
  private static final byte SET_WITH_SOURCE = 5;

  private final Type type;
  private final Kind kind;
  private byte state;
  private long number;
  private int fraction;
  private @Nullable BigDecimal bigDecimal;
  private byte[] bytes = NO_BYTES;
  private int offset;
  private int length;
  private @Nullable ByteBuilder storage;
  private Value[] children = NO_CHILDREN;
  private @Nullable PackedElements packed;
  private int size;
  private @Nullable BadDataException problem;

  public Value(Type type) {
    this.type = type;
    this.kind = type.kind();
  }

  /** A record whose fields are cells that belong to others, so that nothing is copied. */
  static Value ofCells(Type record, List<Value> cells) {
    Value value = new Value(record);
    value.children = cells.toArray(Value[]::new);
    value.size = cells.size();
    value.state = SET;
    return value;
  }

  public Type type() {
    return type;
  }

  public Kind kind() {
    return kind;
  }

  /** Whether there is no value: it is null, absent or bad. */
  public boolean isNull() {
    return state < SET;
  }

  public void setNull() {
    state = NULL;
  }

  public boolean isAbsent() {
    return state == ABSENT;
  }

  public void setAbsent() {
    state = ABSENT;
  }

  /** Why the input's value could not be read, if so. */
  public @Nullable BadDataException problem() {
    return state == BAD ? problem : null;
  }

  /** Holds a problem until the record ends, since a later duplicate key may still replace it. */
  public void setProblem(BadDataException problem) {
    this.problem = problem;
    state = BAD;
  }

  public boolean getBoolean() {
    return number != 0;
  }

  public void setBoolean(boolean value) {
    setLong(value ? 1 : 0);
  }

  public long getLong() {
    return number;
  }

  public void setLong(long value) {
    number = value;
    state = SET;
  }

  public float getFloat() {
    return Float.intBitsToFloat((int) number);
  }

  public void setFloat(float value) {
    setLong(Float.floatToRawIntBits(value));
  }

  public double getDouble() {
    return Double.longBitsToDouble(number);
  }

  public void setDouble(double value) {
    setLong(Double.doubleToRawLongBits(value));
  }

  public BigDecimal getDecimal() {
    return bigDecimal != null ? bigDecimal : BigDecimal.valueOf(number, fraction);
  }

  /**
   * Whether this decimal is held as {@link #getLong} and {@link #scale}, which allocate nothing.
   */
  public boolean isSmallDecimal() {
    return bigDecimal == null;
  }

  public int scale() {
    return fraction;
  }

  public void setDecimal(long unscaled, int scale) {
    bigDecimal = null;
    fraction = scale;
    setLong(unscaled);
  }

  public void setDecimal(BigDecimal value) {
    bigDecimal = value;
    fraction = value.scale();
    state = SET;
  }

  public long seconds() {
    return number;
  }

  public int nanos() {
    return fraction;
  }

  public void setTime(long seconds, int nanos) {
    fraction = nanos;
    setLong(seconds);
  }

  /**
   * A day as its number since 1970.
   *
   * @throws BadDataException if it has a time of day, which that number would lose
   */
  public long getEpochDay() {
    requireMidnight();
    return number / SECONDS_PER_DAY;
  }

  /** Refuses a time of day in a day, unless the schema spells out a format that leaves it out. */
  public void checkTimeOfDay() {
    DatePattern pattern = type.spelling().datePattern();
    if (kind == Kind.LOCAL_DATE && (!type.isDate() || pattern == null || pattern.isImplied())) {
      requireMidnight();
    }
  }

  private void requireMidnight() {
    if (number % SECONDS_PER_DAY != 0 || fraction != 0) {
      throw BadDataException.badValue(
          LocalDateTime.ofEpochSecond(number, fraction, ZoneOffset.UTC)
              + " has a time of day, which would be lost: the field is a day",
          "declare the field as Timestamp, or as a Date with a \"format\" that shows the time");
    }
  }

  public void setEpochDay(long day) {
    setTime(day * SECONDS_PER_DAY, 0);
  }

  /** The time as a count of units of at most a second. */
  public long getTime(TimeUnit unit) {
    long perSecond = unit.convert(1, TimeUnit.SECONDS);
    long part = unit.convert(fraction, TimeUnit.NANOSECONDS);
    // Borrowing a second keeps the earliest representable times from overflowing on the way.
    int borrowed = number < 0 ? 1 : 0;
    try {
      return Math.addExact(
          Math.multiplyExact(number + borrowed, perSecond), part - borrowed * perSecond);
    } catch (ArithmeticException e) {
      throw BadDataException.badValue(
          "the time is too far from 1970 to be stored in " + unit.name().toLowerCase(Locale.ROOT),
          "declare the field as Timestamp(3) or String");
    }
  }

  public void setTime(long count, TimeUnit unit) {
    long perSecond = unit.convert(1, TimeUnit.SECONDS);
    setTime(
        Math.floorDiv(count, perSecond),
        (int) (Math.floorMod(count, perSecond) * (NANOS_PER_SECOND / perSecond)));
  }

  /** The array that holds this value's slice, or its source text. */
  public byte[] bytes() {
    return bytes;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  /** The index after the slice's last byte. */
  public int end() {
    return offset + length;
  }

  /** Points at bytes that stay as they are for as long as this value is used. */
  public void setSlice(byte[] array, int offset, int length) {
    if (bytes != array) {
      bytes = array;
    }
    this.offset = offset;
    this.length = length;
    state = SET;
  }

  /** Points at all that a builder holds, usually {@link #storage}. */
  public void setSlice(ByteBuilder built) {
    setSlice(built.array(), 0, built.length());
  }

  /**
   * This cell's own buffer, emptied, for building a slice that is not in the input as it stands.
   */
  public ByteBuilder storage() {
    if (storage == null) {
      storage = new ByteBuilder();
    }
    return storage.clear();
  }

  public String getString() {
    return new String(bytes, offset, length, UTF_8);
  }

  public void setString(String text) {
    setSlice(storage().append(text));
  }

  /** Whether the slice is the JSON text that this number or nested value was written as. */
  public boolean hasSource() {
    return state == SET_WITH_SOURCE;
  }

  /** Adds the JSON text that the value was written as, which text output then keeps. */
  public void setSource(byte[] array, int offset, int length) {
    setSlice(array, offset, length);
    state = SET_WITH_SOURCE;
  }

  /** Whether the slice is the text that this value prints as or, failing that, its source. */
  public boolean hasText() {
    return state >= SET_WITH_TEXT;
  }

  /** Adds the text that this number prints as, to spare the writer from working it out. */
  public void setText(byte[] array, int offset, int length) {
    setSlice(array, offset, length);
    state = SET_WITH_TEXT;
  }

  /** The number of children; for a map, twice the number of entries. */
  public int size() {
    return size;
  }

  /** In a very long list, an element before the last may be a copy, which is only for reading. */
  public Value child(int index) {
    return index < children.length
        ? children[index]
        : requireNonNull(packed).get(index - children.length);
  }

  /** Makes this a record whose fields are all absent, or an empty list or map. */
  public void start() {
    state = SET;
    size = 0;
    if (kind == Kind.RECORD) {
      createMembers();
      size = children.length;
      for (Value field : children) {
        field.state = ABSENT;
      }
    }
  }

  /** Appends an absent child to a list or map, for the caller to fill. */
  public Value add() {
    if (size >= children.length && !grow()) {
      return addPacked();
    }
    if (children[size] == null) {
      children[size] = new Value(type.member(kind == Kind.MAP ? size & 1 : 0));
    }
    Value child = children[size++];
    child.state = ABSENT;
    return child;
  }

  /** Makes room for more children, unless this is a list that holds too many cells already. */
  private boolean grow() {
    if (size > children.length || (kind == Kind.LIST && countCells() > MOST_CELLS)) {
      return false;
    }
    children = Arrays.copyOf(children, Math.max(4, size * 2));
    return true;
  }

  private long countCells() {
    long cells = 1;
    for (Value child : children) {
      cells += child == null ? 0 : child.countCells();
    }
    return cells;
  }

  private Value addPacked() {
    if (size++ > children.length) {
      return requireNonNull(packed).add();
    }
    packed = new PackedElements(type.member(0));
    return packed.get(0);
  }

  /** Selects a union's branch, for the caller to fill. {@link #getLong} gives the index back. */
  public Value choose(int branch) {
    createMembers();
    setLong(branch);
    return children[branch];
  }

  public Value branch() {
    return children[(int) number];
  }

  // Only on first use, or a record type that contains itself would never end.
  private void createMembers() {
    if (children == NO_CHILDREN) {
      children =
          type.members().stream().map(member -> new Value(member.type())).toArray(Value[]::new);
    }
  }

  /** Takes the value of a cell of the same shape, sharing its slices. */
  public void setFrom(Value other) {
    if (other.isNull()) {
      setNull();
      return;
    }
    if (kind == Kind.UNION) {
      choose((int) other.number).setFrom(other.branch());
    } else if (kind.isNested()) {
      start();
      for (int i = 0; i < other.size; i++) {
        (kind == Kind.RECORD ? children[i] : add()).setFrom(other.child(i));
      }
    }
    number = other.number;
    fraction = other.fraction;
    bigDecimal = other.bigDecimal;
    setSlice(other.bytes, other.offset, other.length);
    state = other.state;
  }
}
