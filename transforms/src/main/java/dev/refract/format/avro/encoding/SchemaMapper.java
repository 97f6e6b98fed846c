package dev.refract.format.avro.encoding;

import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.check.RecordCompleter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;

/** Makes the Avro schema of a type. */
final class SchemaMapper {
  /** A schema nests four times as deep as its records, and JSON parsers stop at 1,000. */
  private static final int DEEPEST = 100;

  private final LegalNames names = new LegalNames();
  private final IdentityHashMap<List<Field>, Schema> records = new IdentityHashMap<>();

  private final UnaryOperator<Type> scalars;

  private SchemaMapper(UnaryOperator<Type> scalars) {
    this.scalars = scalars;
    Stream.of(Schema.Type.values()).forEach(reserved -> names.take(reserved.getName()));
  }

  /** The function chooses the unit of each time and the scale of each decimal. */
  static Schema of(Type record, UnaryOperator<Type> scalars) {
    return new SchemaMapper(scalars).single(record, "Record", 0);
  }

  /**
   * The schema of a field, element or key. Types in it that have no name are given {@code name}.
   */
  private Schema of(Type type, boolean nullable, String name, int depth) {
    if (type.kind() == Kind.NULL) {
      return Schema.create(Schema.Type.NULL);
    }
    Map<String, Schema> branches = new LinkedHashMap<>();
    if (nullable) {
      branches.put("null", Schema.create(Schema.Type.NULL));
    }
    for (Type branch : branchesOf(type)) {
      Schema schema = single(branch, name, depth);
      if (branches.containsKey(schema.getFullName())) {
        schema = wrap(StandIns.isScalar(schema) ? schema : json(), name);
      }
      branches.put(schema.getFullName(), schema);
    }
    List<Schema> all = List.copyOf(branches.values());
    return all.size() == 1 ? all.get(0) : Schema.createUnion(all);
  }

  /** The types that become a union's branches, in order. */
  static List<Type> branchesOf(Type type) {
    return type.kind() == Kind.UNION
        ? type.members().stream().map(Field::type).toList()
        : List.of(type);
  }

  private Schema wrap(Schema branch, String name) {
    List<Schema.Field> fields = List.of(new Schema.Field("value", branch));
    return StandIns.marked(
        Schema.createRecord(nameFor("", name), null, null, false, fields), StandIns.BRANCH);
  }

  private static Schema json() {
    return ScalarTypes.toSchema(Type.of(Kind.JSON));
  }

  private Schema single(Type type, String name, int depth) {
    if (type.kind().isNested() && depth > DEEPEST) {
      return json();
    }
    return switch (type.kind()) {
      case RECORD -> record(type, name, depth + 1);
      case LIST -> Schema.createArray(member(type, 0, name, depth));
      case MAP -> map(type, name, depth);
      case FIXED -> Schema.createFixed(nameFor(type.name(), name), null, null, type.size());
      case ENUM ->
          type.symbols().stream().allMatch(LegalNames::isLegal)
              ? Schema.createEnum(nameFor(type.name(), name), null, null, type.symbols())
              : Schema.create(Schema.Type.STRING);
      case UNION, NULL -> json();
      default -> ScalarTypes.toSchema(scalars.apply(type));
    };
  }

  private Schema member(Type type, int index, String name, int depth) {
    return of(type.member(index), type.member(index).isNullable(), name, depth + 1);
  }

  private Schema map(Type type, String name, int depth) {
    if (type.member(0).kind() == Kind.STRING) {
      return Schema.createMap(member(type, 1, name, depth));
    }
    List<Schema.Field> entry =
        List.of(
            new Schema.Field("key", of(type.member(0), false, name, depth + 1)),
            new Schema.Field("value", member(type, 1, name, depth)));
    return StandIns.marked(
        Schema.createArray(Schema.createRecord(nameFor("", name), null, null, false, entry)),
        StandIns.MAP);
  }

  private Schema record(Type type, String name, int depth) {
    Schema known = records.get(type.members());
    if (known != null) {
      return known;
    }
    Schema record = Schema.createRecord(nameFor(type.name(), name), null, null, false);
    if (!type.members().isEmpty()) {
      records.put(type.members(), record);
    }
    List<String> legal = LegalNames.forFields(type.members().stream().map(Field::name).toList());
    List<Schema.Field> fields = new ArrayList<>();
    for (Field member : type.members()) {
      String fieldName = legal.get(fields.size());
      boolean optional = RecordCompleter.isOptional(member);
      Schema.Field field =
          new Schema.Field(
              fieldName,
              of(member.type(), optional, fieldName, depth),
              null,
              optional ? JsonProperties.NULL_VALUE : null);
      if (!fieldName.equals(member.name())) {
        field.addProp(StandIns.NAME, member.name());
      }
      if (member.ordersAsTime()) {
        field.addProp(StandIns.SORT_AS, "Timestamp");
      }
      fields.add(field);
    }
    record.setFields(fields);
    return record;
  }

  private String nameFor(String own, String place) {
    return names.take(
        Stream.of((own.isEmpty() ? place : own).split("\\.", -1))
            .map(LegalNames::legal)
            .collect(Collectors.joining(".")));
  }
}
