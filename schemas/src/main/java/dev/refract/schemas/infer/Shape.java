package dev.refract.schemas.infer;

import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.json.ObjectKeys;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that was seen at one place in the records: the sorts of value, and the shapes inside them. It
 * only ever widens, so the shapes of an input's splits merge, in order, into the shape of the
 * whole.
 */
public final class Shape implements Serializable {
  private static final long serialVersionUID = 1;

  static final int BOOLEAN = 1;
  static final int STRING = 1 << 1;
  static final int OBJECT = 1 << 2;
  static final int ARRAY = 1 << 3;

  /** Seen in a format whose cells have no types, so a mix is all text. */
  static final int UNTYPED = 1 << 4;

  /** Named by a header, and so matched in any letter case. */
  static final int IN_HEADER = 1 << 5;

  /** In a header beside a name that differs from its own only in letter case. */
  static final int HAS_CASE_VARIANT = 1 << 6;

  /** A column with no name in its header, which exists only if it holds a value. */
  static final int DROP_IF_EMPTY = 1 << 7;

  /** A cell such as 12E5, which is as likely a code as a number. */
  static final int MAYBE_CODE = 1 << 8;

  /** An object whose keys are data. It is kept as JSON text, and nothing inside it is followed. */
  static final int KEYS_ARE_DATA = 1 << 9;

  private static final int TOO_MANY = Limits.COLUMNS + 1;

  final NumberShape numbers = new NumberShape();
  final TextShape text = new TextShape();

  private final boolean isRecord;
  private final @Nullable Shape parent;
  private Map<String, Shape> members = new LinkedHashMap<>();
  private transient @Nullable ObjectKeys<Shape> keys;
  private @Nullable Shape element;
  private int seen;

  /** The sum of the members' {@link #columns}. */
  private int memberColumns;

  private int widestMember;

  /** The shape of no records. */
  public Shape() {
    this(true, null);
  }

  private Shape(boolean isRecord, @Nullable Shape parent) {
    this.isRecord = isRecord;
    this.parent = parent;
  }

  /**
   * The shape under a key, made if need be. A record keeps one key more than the limit of columns,
   * so that whatever needs all of its fields refuses it.
   */
  public Shape member(String key) {
    Shape member = members.get(key);
    if (member == null) {
      member = new Shape(false, this);
      if (!isFull()) {
        members.put(key, member);
        widen(0, 1);
      }
    }
    return member;
  }

  /** Whether new keys are no longer followed. */
  boolean isFull() {
    return has(KEYS_ARE_DATA) || members.size() == TOO_MANY;
  }

  /** The columns that this takes in a table, counted only until they are too many. */
  private int columns() {
    return has(KEYS_ARE_DATA) ? TOO_MANY : Math.min(Math.max(memberColumns, 1), TOO_MANY);
  }

  /** Notes that a member takes more columns than it did. */
  private void widen(int before, int after) {
    if (isRecord || has(KEYS_ARE_DATA)) {
      return;
    }
    int own = columns();
    memberColumns += after - before;
    widestMember = Math.max(widestMember, after);
    // The widest member does not count, so that only the innermost such object becomes opaque.
    if (memberColumns - widestMember >= Limits.COLUMNS) {
      stopFollowingKeys();
    }
    widenParent(own);
  }

  private void stopFollowingKeys() {
    add(KEYS_ARE_DATA);
    members = new LinkedHashMap<>();
    keys = null;
  }

  private void widenParent(int before) {
    if (parent != null && columns() > before) {
      parent.widen(before, columns());
    }
  }

  Map<String, Shape> members() {
    return members;
  }

  /** Finds the members that there are so far, as an object's keys are read. */
  ObjectKeys<Shape> keys() {
    if (keys == null) {
      keys = new ObjectKeys<>(name -> members.get(name));
    }
    return keys;
  }

  Shape element() {
    if (element == null) {
      // A list is one column, whatever is in it.
      element = new Shape(false, null);
    }
    return element;
  }

  boolean has(int flags) {
    return (seen & flags) == flags;
  }

  boolean hasNumbers() {
    return numbers.first() != null;
  }

  void add(int flags) {
    seen |= flags;
  }

  /** Takes in the shape of records that come after this one's. */
  public void merge(Shape later) {
    if (later.has(KEYS_ARE_DATA)) {
      int before = columns();
      stopFollowingKeys();
      widenParent(before);
    }
    seen |= later.seen;
    numbers.merge(later.numbers);
    text.merge(later.text);
    later.members.forEach((key, shape) -> member(key).merge(shape));
    if (later.element != null) {
      element().merge(later.element);
    }
  }

  /** The narrowest schema that holds every value seen, unchanged. */
  public RecordSchema toSchema() {
    return RecordSchema.of(RecordSchema.Origin.INFERRED, InferredFields.of(this));
  }
}
