package dev.refract.format.avro.encoding;

import dev.refract.schemas.text.Utf8;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Steps over one value of a schema, checking that it is well formed. */
final class Skipper {
  /** Limits the memory of {@link #skipDeep}, since a record that must contain itself never ends. */
  private static final int DEEPEST_SKIPPED = 1_000_000;

  private final Schema.Type type;

  /** A fixed type's bytes, or an enum's symbols. */
  private int size;

  private Skipper[] members = {};

  private Skipper(Schema.Type type) {
    this.type = type;
  }

  /** Compiles a schema, given the records that are compiled already. */
  static Skipper of(Schema schema, IdentityHashMap<Schema, Skipper> records) {
    Skipper known = records.get(schema);
    if (known != null) {
      return known;
    }
    Skipper skipper = new Skipper(schema.getType());
    List<Schema> members = List.of();
    switch (schema.getType()) {
      case FIXED -> skipper.size = schema.getFixedSize();
      case ENUM -> skipper.size = schema.getEnumSymbols().size();
      case UNION -> members = schema.getTypes();
      case ARRAY -> members = List.of(schema.getElementType());
      case MAP -> members = List.of(StandIns.keyOf(schema), schema.getValueType());
      case RECORD -> {
        records.put(schema, skipper);
        members = schema.getFields().stream().map(Schema.Field::schema).toList();
      }
      default -> {}
    }
    skipper.members = new Skipper[members.size()];
    for (int i = 0; i < members.size(); i++) {
      skipper.members[i] = of(members.get(i), records);
    }
    return skipper;
  }

  /** Steps over the value, and says whether all of its strings are UTF-8. */
  boolean skip(AvroInput in) {
    Skipper value = branch(in);
    switch (value.type) {
      case STRING -> {
        int start = in.take(in.readLong());
        return Utf8.firstInvalid(in.bytes(), start, in.position()) == in.position();
      }
      case RECORD, ARRAY, MAP -> {
        return value.skipNested(in);
      }
      case BOOLEAN -> in.readBoolean();
      case INT -> in.readInt();
      case LONG -> in.readLong();
      case FLOAT -> in.take(Float.BYTES);
      case DOUBLE -> in.take(Double.BYTES);
      case BYTES -> in.take(in.readLong());
      case FIXED -> in.take(value.size);
      case ENUM -> in.readIndex(value.size);
      default -> {}
    }
    return true;
  }

  private Skipper branch(AvroInput in) {
    return type == Schema.Type.UNION ? members[in.readIndex(members.length)] : this;
  }

  /** Steps over a value that is too deep for {@link #skip}, with a stack on the heap. */
  void skipDeep(AvroInput in) {
    Deque<Level> open = new ArrayDeque<>();
    for (Skipper next = this; next != null; ) {
      Skipper value = next.branch(in);
      if (value.members.length == 0) {
        value.skip(in);
      } else if (open.size() < DEEPEST_SKIPPED) {
        open.push(value.new Level(in));
      } else {
        throw new TooDeepException();
      }
      next = null;
      while (!open.isEmpty() && (next = open.element().nextMember(in)) == null) {
        open.pop();
      }
    }
  }

  /** How far a record, an array or a map has been stepped over. */
  private final class Level {
    private long items;
    private int member;
    private int start;

    Level(AvroInput in) {
      items = type == Schema.Type.RECORD ? 1 : in.readCount();
      start = in.position();
    }

    @Nullable Skipper nextMember(AvroInput in) {
      if (member == members.length) {
        in.endValue(start);
        items = type == Schema.Type.RECORD ? 0 : in.countAfterItem(items);
        member = 0;
        start = in.position();
      }
      return items == 0 ? null : members[member++];
    }
  }

  private boolean skipNested(AvroInput in) {
    boolean valid = true;
    in.enter();
    if (type == Schema.Type.RECORD) {
      valid = skipMembers(in);
    } else {
      for (long count = in.readCount(); count > 0; count = in.countAfterItem(count)) {
        valid &= skipMembers(in);
      }
    }
    in.leave();
    return valid;
  }

  private boolean skipMembers(AvroInput in) {
    int start = in.position();
    boolean valid = true;
    for (Skipper member : members) {
      valid &= member.skip(in);
    }
    in.endValue(start);
    return valid;
  }
}
