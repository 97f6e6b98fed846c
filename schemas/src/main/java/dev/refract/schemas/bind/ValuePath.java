package dev.refract.schemas.bind;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.Demand;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonRecordReader;
import dev.refract.schemas.json.JsonValueReader;
import dev.refract.schemas.json.JsonWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A JSON path resolved against a record type, which finds its value in each record. For one thread.
 */
public final class ValuePath {
  /** A position in a record or a list or, where it is not null, the key of a map's entry. */
  private record Hop(int index, byte @Nullable [] key) {}

  private final Hop[] hops;
  private final Type type;
  private final @Nullable Field field;
  private final @Nullable Untyped rest;
  private final Value nothing;

  private ValuePath(List<Hop> hops, Type type, @Nullable Field field, @Nullable Untyped rest) {
    this.hops = hops.toArray(Hop[]::new);
    this.type = type;
    this.field = field;
    this.rest = rest;
    this.nothing = new Value(type);
  }

  /**
   * Resolves what a user typed: a path, a field's name, or a dotted column name. A value inside a
   * Json field is read as a String.
   *
   * @throws ConfigurationException if the record has no such value
   */
  public static ValuePath of(String nameOrPath, Type record) {
    return of(nameOrPath, record, Type.of(Kind.STRING));
  }

  /** The same, reading a value inside a Json field or a union as the type {@code untyped}. */
  public static ValuePath of(String nameOrPath, Type record, Type untyped) {
    Optional<ValuePath> byName =
        nameOrPath.equals("$")
            ? Optional.empty()
            : find(JsonPath.ofName(nameOrPath), record, untyped);
    String path = nameOrPath.startsWith("$") ? nameOrPath : "$." + nameOrPath;
    return byName
        .or(() -> find(JsonPath.parse(path), record, untyped))
        .orElseThrow(() -> noSuchField(nameOrPath, record));
  }

  private static ConfigurationException noSuchField(String name, Type record) {
    String fields =
        record.members().stream()
            .limit(50)
            .map(field -> BadDataException.printable(field.name()))
            .collect(Collectors.joining(", "));
    return new ConfigurationException(
        "the records have no field " + name + "; their fields are " + fields);
  }

  /**
   * Resolves a path, matching names exactly or else in any letter case.
   *
   * @param untyped the type to read a value as if it lies inside a Json field or a union
   */
  public static Optional<ValuePath> find(JsonPath path, Type record, Type untyped) {
    return find(path, record, untyped, false);
  }

  /**
   * The same, but a path may also go on into a String that holds JSON, as stored values often do.
   */
  static Optional<ValuePath> findThroughText(JsonPath path, Type record) {
    return find(path, record, Type.of(Kind.JSON), true);
  }

  private static Optional<ValuePath> find(
      JsonPath path, Type record, Type untyped, boolean entersText) {
    List<Hop> hops = new ArrayList<>();
    Type type = record;
    Field field = null;
    for (JsonPath.Step step : path.steps()) {
      String key = step.key();
      if (type.kind() == Kind.JSON
          || type.kind() == Kind.UNION
          || (entersText && type.kind() == Kind.STRING)) {
        JsonPath inside =
            new JsonPath(List.copyOf(path.steps().subList(hops.size(), path.steps().size())));
        return Optional.of(new ValuePath(hops, untyped, null, new Untyped(inside, untyped)));
      } else if (type.kind() == Kind.RECORD && key != null && indexOf(key, type.members()) >= 0) {
        int index = indexOf(key, type.members());
        hops.add(new Hop(index, null));
        field = type.members().get(index);
      } else if (type.kind() == Kind.LIST && key == null) {
        hops.add(new Hop(step.index(), null));
        field = type.members().get(0);
      } else if (type.kind() == Kind.MAP && key != null && type.member(0).kind() == Kind.STRING) {
        hops.add(new Hop(0, key.getBytes(UTF_8)));
        field = type.members().get(1);
      } else {
        return Optional.empty();
      }
      type = field.type();
    }
    return Optional.of(new ValuePath(hops, type, field, null));
  }

  /** The position of the field with a name, exactly or else in any letter case; -1 for none. */
  public static int indexOf(String name, List<Field> fields) {
    int loose = -1;
    int looseMatches = 0;
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name)) {
        return i;
      }
      if (fields.get(i).name().equalsIgnoreCase(name)) {
        loose = i;
        looseMatches++;
      }
    }
    return looseMatches == 1 ? loose : -1;
  }

  /**
   * The type of what is selected. It is null where a parent is, even if its type is not nullable.
   */
  public Type type() {
    return type;
  }

  /** The field that the path ends at, unless that is the whole record or lies in untyped JSON. */
  public Optional<Field> field() {
    return Optional.ofNullable(field);
  }

  /** The top-level field that the path starts at; none for {@code $}. */
  public OptionalInt topField() {
    return hops.length == 0 ? OptionalInt.empty() : OptionalInt.of(hops[0].index());
  }

  public Value select(Value record) {
    Value value = record;
    for (Hop hop : hops) {
      if (value.isNull()) {
        return nothing;
      }
      byte[] key = hop.key();
      int index =
          key != null
              ? indexOfEntryValue(value, key)
              : hop.index() < 0 ? value.size() + hop.index() : hop.index();
      if (index < 0 || index >= value.size()) {
        return nothing;
      }
      value = value.child(index);
    }
    return rest == null ? value : rest.select(value);
  }

  private static int indexOfEntryValue(Value map, byte[] key) {
    for (int i = map.size() - 2; i >= 0; i -= 2) {
      Value candidate = map.child(i);
      if (Arrays.equals(
          key, 0, key.length, candidate.bytes(), candidate.offset(), candidate.end())) {
        return i + 1;
      }
    }
    return -1;
  }

  /** The steps that no type describes, which are followed through the value's JSON. */
  private static final class Untyped {
    private final ByteBuilder json = new ByteBuilder();
    private final JsonValueReader texts = new JsonValueReader();
    private final Value parsedText = new Value(Type.of(Kind.JSON));
    private final DataRecord found;
    private final JsonRecordReader reader;

    Untyped(JsonPath path, Type type) {
      // The wrapping array lets the reader take a value of any sort.
      List<JsonPath.Step> steps = new ArrayList<>(path.steps());
      steps.add(0, new JsonPath.Step(null, 0));
      Field field = Field.of("value", type).withPath(new JsonPath(steps));
      found =
          new DataRecord(
              RecordSchema.of(RecordSchema.Origin.DECLARED, List.of(field)), Demand.VALUES);
      reader = new JsonRecordReader(found, false);
    }

    Value select(Value value) {
      if (value.kind() == Kind.STRING && !value.isNull()) {
        // By itself first, since in the array a text such as 1,2 would pass.
        texts.read(value.bytes(), value.offset(), value.end(), parsedText);
        JsonWriter.write(parsedText, json.clear().append('['));
      } else {
        JsonWriter.write(value, json.clear().append('['));
      }
      json.append(']');
      found.clear();
      reader.read(json.array(), 0, json.length());
      BadDataException problem = found.field(0).problem();
      if (problem != null) {
        throw problem;
      }
      return found.field(0);
    }
  }
}
