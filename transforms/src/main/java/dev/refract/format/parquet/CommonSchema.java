package dev.refract.format.parquet;

import dev.refract.format.Input;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The schema that holds the records of several files unchanged. Fields match by name and are null
 * in the files that lack them; whole numbers and times widen; any other difference is refused.
 */
final class CommonSchema {
  private final Input input;

  private CommonSchema(Input input) {
    this.input = input;
  }

  static RecordSchema of(List<Input> inputs) throws IOException {
    Footer first = Footer.read(inputs.get(0));
    Type common = first.layout().type();
    Map<String, String> metadata = new LinkedHashMap<>(first.metadata());
    for (Input input : inputs.subList(1, inputs.size())) {
      Footer footer = Footer.read(input);
      common = new CommonSchema(input).merge(common, footer.layout().type(), "");
      metadata.computeIfPresent(
          GeoMetadata.KEY,
          (key, geo) -> GeoMetadata.merge(geo, footer.metadata().getOrDefault(key, "")));
    }
    return RecordSchema.of(RecordSchema.Origin.EMBEDDED, common.members())
        .withSettings(InputMetadata.toSettings(first.schema(), metadata))
        .withSettings(Map.of(RecordSchema.CODEC, first.codec()));
  }

  private Type merge(Type earlier, Type later, String path) {
    if (earlier.kind() == Kind.NULL || later.kind() == Kind.NULL) {
      return (earlier.kind() == Kind.NULL ? later : earlier).withNullable(true);
    }
    return widen(earlier, later, path)
        .withNullable(earlier.isNullable() || later.isNullable())
        .withAnnotation(commonAnnotation(earlier.annotation(), later.annotation()));
  }

  /** INT96 holds every other timestamp, while 64 bits of nanoseconds do not hold every INT96. */
  private static String commonAnnotation(String earlier, String later) {
    if (earlier.equals(LeafType.INT96) || later.equals(LeafType.INT96)) {
      return LeafType.INT96;
    }
    return earlier.equals(later) ? later : "";
  }

  private Type widen(Type earlier, Type later, String path) {
    if (earlier.kind().isWholeNumber() && later.kind().isWholeNumber()) {
      return earlier.kind().compareTo(later.kind()) >= 0 ? earlier : later;
    }
    if (!canWiden(earlier, later)) {
      throw Damage.refuse(
          input,
          "the field "
              + BadDataException.printable(path)
              + " is "
              + later
              + ", but "
              + earlier
              + " in the files before this one",
          "convert the files in separate runs, with one --schema for all");
    }
    return switch (earlier.kind()) {
      case RECORD -> Type.record(mergeFields(earlier, later, path.isEmpty() ? "" : path + "."));
      case LIST -> Type.list(mergeMembers(earlier, later, path).get(0));
      case MAP -> {
        List<Type> members = mergeMembers(earlier, later, path);
        yield Type.map(members.get(0), members.get(1));
      }
      case UNION -> Type.union(mergeMembers(earlier, later, path));
      case DECIMAL -> earlier.precision() >= later.precision() ? earlier : later;
      default -> earlier.unit().compareTo(later.unit()) <= 0 ? earlier : later;
    };
  }

  private static boolean canWiden(Type earlier, Type later) {
    return earlier.kind() == later.kind()
        && switch (earlier.kind()) {
          case RECORD -> isInterval(earlier) == isInterval(later);
          case DECIMAL ->
              earlier.scale() == later.scale()
                  && (earlier.precision() == 0) == (later.precision() == 0);
          case FIXED -> earlier.size() == later.size();
          case UNION -> earlier.members().size() == later.members().size();
          default -> true;
        };
  }

  private static boolean isInterval(Type type) {
    return type.annotation().equals(LeafType.INTERVAL);
  }

  private List<Type> mergeMembers(Type earlier, Type later, String path) {
    return IntStream.range(0, earlier.members().size())
        .mapToObj(i -> merge(earlier.member(i), later.member(i), path + "[]"))
        .toList();
  }

  private List<Field> mergeFields(Type earlier, Type later, String prefix) {
    Map<String, Field> unmatched = new LinkedHashMap<>();
    later.members().forEach(field -> unmatched.put(field.name(), field));
    List<Field> fields = new ArrayList<>();
    for (Field field : earlier.members()) {
      Field other =
          Objects.requireNonNullElse(
              unmatched.remove(field.name()), Field.of("", Type.of(Kind.NULL)));
      Type type = merge(field.type(), other.type(), prefix + field.name());
      fields.add(
          Field.of(field.name(), type)
              .orderingAsTime(field.ordersAsTime() || other.ordersAsTime()));
    }
    unmatched.forEach(
        (name, field) ->
            fields.add(
                Field.of(name, field.type().withNullable(true)).withSettings(field.settings())));
    return fields;
  }
}
