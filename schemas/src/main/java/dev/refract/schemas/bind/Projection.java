package dev.refract.schemas.bind;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonValueReader;
import dev.refract.schemas.json.JsonWriter;
import dev.refract.schemas.text.Utf8;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a declared schema's fields from a record that brought its own schema, by name or path. A
 * value of another type is converted as its JSON would be. For one thread.
 */
public final class Projection {
  private final JsonValueReader json = new JsonValueReader();
  private final @Nullable ValuePath[] sources;
  private final ByteBuilder[] texts;
  private final boolean[] needsNoConversion;
  private final Set<Integer> used = new HashSet<>();

  public Projection(Type source, List<Field> targets) {
    sources = new ValuePath[targets.size()];
    texts = new ByteBuilder[targets.size()];
    needsNoConversion = new boolean[targets.size()];
    for (int i = 0; i < sources.length; i++) {
      Field target = targets.get(i);
      ValuePath path = ValuePath.findThroughText(target.source(), source).orElse(null);
      sources[i] = path;
      texts[i] = new ByteBuilder();
      if (path != null) {
        needsNoConversion[i] = holdsUnchanged(target.type(), path.type());
        path.topField()
            .ifPresentOrElse(
                used::add, () -> IntStream.range(0, source.members().size()).forEach(used::add));
      }
    }
  }

  private static boolean holdsUnchanged(Type target, Type source) {
    if (target.annotation().matches("uint.*|uuid")
        && !target.annotation().equals(source.annotation())) {
      return false;
    } else if (target.kind() != source.kind()) {
      return target.kind() == Kind.LONG && source.kind().isWholeNumber();
    }
    return !target.kind().isNested()
        && target.kind() != Kind.UNION
        && (target.kind() == Kind.LOCAL_DATE || target.unit().compareTo(source.unit()) <= 0)
        && target.symbols().equals(source.symbols())
        && ((target.precision() == 0 && target.kind() != Kind.FIXED)
            || (target.precision() == source.precision() && target.scale() == source.scale()));
  }

  /** The source's top-level fields that any target reads. */
  public Set<Integer> fieldsUsed() {
    return used;
  }

  /** Fills a cleared record. A bad value becomes its field's {@linkplain Value#problem problem}. */
  public void apply(Value source, Value target) {
    for (int i = 0; i < sources.length; i++) {
      ValuePath path = sources[i];
      if (path != null) {
        try {
          refuseBadSource(path, source);
          convert(path.select(source), target.child(i), i);
        } catch (BadDataException e) {
          target.child(i).setProblem(e);
        }
      }
    }
  }

  /** A path into a bad field, or around one, would otherwise take it for null. */
  private static void refuseBadSource(ValuePath path, Value source) {
    OptionalInt top = path.topField();
    int end = top.isPresent() ? top.getAsInt() + 1 : source.size();
    for (int i = top.orElse(0); i < end; i++) {
      BadDataException problem = source.child(i).problem();
      if (problem != null) {
        throw problem;
      }
    }
  }

  private void convert(Value from, Value to, int field) {
    if (!from.isNull() && from.kind() == Kind.UNION) {
      convert(from.branch(), to, field);
    } else if (needsNoConversion[field] || from.isNull()) {
      to.setFrom(from);
    } else if (from.kind() == Kind.BYTES && to.kind() == Kind.STRING) {
      if (Utf8.firstInvalid(from.bytes(), from.offset(), from.end()) < from.end()) {
        throw BadDataException.badValue(
            "found bytes that are not UTF-8, expected String", "declare the field as Bytes");
      }
      to.setFrom(from);
    } else if (from.kind() == Kind.STRING && to.kind() == Kind.JSON) {
      json.readCell(from.bytes(), from.offset(), from.end(), to);
    } else {
      ByteBuilder text = texts[field].clear();
      JsonWriter.write(from, text);
      json.read(text.array(), 0, text.length(), to);
    }
  }
}
