package dev.refract.sort.key;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Spelling;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.bind.ValuePath;
import dev.refract.schemas.text.TextReader;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One sort field's part of a key: finds the value, and applies the field's direction. */
final class FieldKey {
  private final String name;
  private final ValuePath path;
  private final boolean descending;
  private final ValueKey values;
  private final boolean asText;
  private final @Nullable Value time;
  private final TextReader times = new TextReader();

  FieldKey(SortField field, Type record, boolean isGroup) {
    name = field.path();
    path = resolve(name, record);
    descending = field.descending();
    String mixed = path.field().map(found -> found.settings().get(Field.MIXED)).orElse(null);
    if (mixed != null && !isGroup && !field.asText()) {
      throw new ConfigurationException(
          "cannot order by "
              + name
              + ", which holds "
              + mixed
              + "\n  Try: "
              + name
              + ":text to order them all as text, or a --schema that gives the field a type"
              + " and, for dates or amounts, their \"format\".");
    }
    asText = field.asText() || mixed != null;
    // As text, times with different offsets or fractions would come in the wrong order.
    boolean byTime = !isGroup && !asText && path.field().filter(Field::ordersAsTime).isPresent();
    Spelling iso = new Spelling(null, path.type().spelling().zone(), null, null);
    time = byTime ? new Value(Type.of(Kind.INSTANT).withSpelling(iso)) : null;
    if (!asText && holdsMap(path.type(), Collections.newSetFromMap(new IdentityHashMap<>()))) {
      throw new ConfigurationException(
          "cannot sort by "
              + name
              + ", since a map has no order\n  Try: a path to one value inside it, or "
              + name
              + ":text.");
    }
    // Inverting the bytes for a descending field moves its nulls to the other end too.
    values = new ValueKey(field.nullsFirst() != descending, isGroup);
  }

  private static ValuePath resolve(String name, Type record) {
    try {
      return ValuePath.of(name, record, Type.of(Kind.JSON));
    } catch (ConfigurationException e) {
      throw name.matches("(?is).*(:.*| asc| desc)")
          ? new ConfigurationException(
              e.getMessage() + "\n  Try: a sort field may end in " + SortField.SUFFIXES + ".", e)
          : e;
    }
  }

  private static boolean holdsMap(Type type, Set<List<Field>> seen) {
    return type.kind() == Kind.MAP
        || (seen.add(type.members())
            && type.members().stream().anyMatch(member -> holdsMap(member.type(), seen)));
  }

  OptionalInt topField() {
    return path.topField();
  }

  void write(Value record, ByteBuilder out) {
    int start = out.length();
    Value value = path.select(record);
    if (time != null && !value.isNull()) {
      readTime(value, time);
      value = time;
    }
    if (asText) {
      values.writeAsText(value, out);
    } else {
      values.write(value, out);
    }
    if (descending) {
      OrderedBytes.invert(out, start);
    }
  }

  private void readTime(Value text, Value time) {
    try {
      times.read(text.bytes(), text.offset(), text.offset() + text.length(), time);
    } catch (BadDataException e) {
      throw BadDataException.badValue(e.reason(), "fix the value, or order by " + name + ":text")
          .inField(name);
    }
  }
}
