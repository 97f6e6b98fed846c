package dev.refract.format.avro.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Merges two schemas into one that reads the files of both and loses no field, branch or symbol. If
 * one of the two already does so, it is the result.
 */
public final class SchemaMerger {
  private final boolean forProjection;
  private final Map<String, Schema> named = new HashMap<>();

  private SchemaMerger(boolean forProjection) {
    this.forProjection = forProjection;
  }

  /**
   * Merges the texts of two schemas.
   *
   * @param forProjection whether a schema.json will check the values, so that a field may be absent
   *     from some files or have another type in them
   * @throws IncompatibleSchemaException if there is no such schema
   */
  public static String merge(String firstText, String secondText, boolean forProjection) {
    Schema first = AvroSchemas.parse(firstText);
    Schema second = AvroSchemas.parse(secondText);
    if (covers(first, second)) {
      return firstText;
    }
    if (covers(second, first)) {
      return secondText;
    }
    String merged;
    try {
      Schema built =
          new SchemaMerger(forProjection)
              .widen(AvroSchemas.asRecord(first), AvroSchemas.asRecord(second));
      merged = built.toString();
    } catch (AvroRuntimeException e) {
      throw new IncompatibleSchemaException("their named types clash: " + e.getMessage());
    }
    for (Schema written : List.of(first, second)) {
      if (!resolve(written, AvroSchemas.parse(merged)).isLossless()) {
        throw new IncompatibleSchemaException("one schema would not hold all values of both");
      }
    }
    return merged;
  }

  /**
   * Checks that a reader's schema can read a writer's, which may have more fields.
   *
   * @throws IncompatibleSchemaException if it cannot
   */
  public static void checkReadable(Schema writer, Schema reader) {
    resolve(writer, reader);
  }

  private static Resolver resolve(Schema writer, Schema reader) {
    Resolver resolver = new Resolver();
    resolver.record(AvroSchemas.asRecord(writer), AvroSchemas.asRecord(reader));
    return resolver;
  }

  private static boolean covers(Schema reader, Schema writer) {
    try {
      return resolve(writer, reader).isLossless();
    } catch (IncompatibleSchemaException e) {
      return false;
    }
  }

  private Schema widen(Schema first, Schema second) {
    List<Schema> branches = new ArrayList<>(StandIns.branches(first));
    Schema[] partners = new Schema[branches.size()];
    List<Schema> added = new ArrayList<>();
    for (Schema branch : StandIns.branches(second)) {
      int at = partnerOf(branch, first, second);
      if (at >= 0 && partners[at] == null) {
        partners[at] = branch;
      } else {
        added.add(branch);
      }
    }
    for (int i = 0; i < partners.length; i++) {
      branches.set(i, single(branches.get(i), partners[i] == null ? branches.get(i) : partners[i]));
    }
    for (Schema branch : added) {
      // Last, even if it is null, since for Avro 1.11 a default belongs to the first branch.
      branches.add(single(branch, branch));
    }
    Schema merged = branches.size() == 1 ? branches.get(0) : Schema.createUnion(branches);
    int choices = StandIns.valueBranches(merged).size();
    if (choices > 1 && !forProjection && !isChoice(first) && !isChoice(second)) {
      throw IncompatibleSchemaException.between(first, second);
    }
    return merged;
  }

  private static boolean isChoice(Schema schema) {
    return StandIns.valueBranches(schema).size() > 1;
  }

  /** The index of the first schema's branch that matches a branch of the second, or -1. */
  private static int partnerOf(Schema branch, Schema first, Schema second) {
    List<Schema> candidates = StandIns.branches(first);
    boolean byName = isChoice(first) || isChoice(second);
    for (int i = 0; i < candidates.size(); i++) {
      Schema candidate = candidates.get(i);
      if (byName
          ? candidate.getFullName().equals(branch.getFullName())
          : candidate.getType() == branch.getType()
              || ScalarDecoders.promotes(candidate, branch)
              || ScalarDecoders.promotes(branch, candidate)) {
        return i;
      }
    }
    return -1;
  }

  private Schema single(Schema first, Schema second) {
    Schema known = named.get(first.getFullName());
    if (known != null) {
      return known;
    }
    return switch (first.getType()) {
      case NULL -> first;
      case RECORD -> record(first, second);
      case ARRAY ->
          withPropsOf(
              first, Schema.createArray(widen(first.getElementType(), second.getElementType())));
      case MAP ->
          withPropsOf(first, Schema.createMap(widen(first.getValueType(), second.getValueType())));
      case ENUM -> enumeration(first, second);
      default -> {
        if (covers(first, second)) {
          yield first;
        }
        if (covers(second, first)) {
          yield second;
        }
        throw IncompatibleSchemaException.between(first, second);
      }
    };
  }

  private static Schema withPropsOf(Schema model, Schema made) {
    made.addAllProps(model);
    return made;
  }

  private Schema enumeration(Schema first, Schema second) {
    List<String> symbols =
        Stream.concat(first.getEnumSymbols().stream(), second.getEnumSymbols().stream())
            .distinct()
            .toList();
    Schema merged =
        Schema.createEnum(
            first.getFullName(), first.getDoc(), null, symbols, first.getEnumDefault());
    named.put(first.getFullName(), withPropsOf(first, merged));
    return merged;
  }

  private Schema record(Schema first, Schema second) {
    Schema merged =
        withPropsOf(first, Schema.createRecord(first.getFullName(), first.getDoc(), null, false));
    named.put(first.getFullName(), merged);
    Map<String, Schema.Field> models = new LinkedHashMap<>();
    Map<String, Schema.Field> partners = new HashMap<>();
    first.getFields().forEach(field -> models.put(StandIns.nameOf(field), field));
    // Either schema may hold the alias of a renamed field.
    Schema.Field[] inFirst = RecordDecoder.match(second, first);
    Schema.Field[] inSecond = RecordDecoder.match(first, second);
    for (Schema.Field field : first.getFields()) {
      Schema.Field renamed = inSecond[field.pos()];
      if (renamed != null && inFirst[renamed.pos()] == null) {
        inFirst[renamed.pos()] = field;
      }
    }
    for (Schema.Field field : second.getFields()) {
      Schema.Field same = inFirst[field.pos()];
      if (same == null) {
        models.put(StandIns.nameOf(field), field);
      } else {
        partners.put(StandIns.nameOf(same), field);
      }
    }
    List<String> legal = LegalNames.forFields(List.copyOf(models.keySet()));
    List<Schema.Field> fields = new ArrayList<>();
    models.forEach(
        (name, model) -> {
          try {
            fields.add(field(legal.get(fields.size()), model, partners.get(name)));
          } catch (IncompatibleSchemaException e) {
            throw e.inField(name);
          }
        });
    merged.setFields(fields);
    return merged;
  }

  private Schema.Field field(String legalName, Schema.Field model, Schema.@Nullable Field partner) {
    Schema schema = widen(model.schema(), (partner == null ? model : partner).schema());
    if (partner == null && forProjection && Defaults.bytesOf(model).isEmpty()) {
      schema = widen(model.schema(), Schema.create(Schema.Type.NULL));
    }
    Schema.Field field = Defaults.fieldLike(model, legalName, schema);
    if (!legalName.equals(StandIns.nameOf(model)) && model.getProp(StandIns.NAME) == null) {
      field.addProp(StandIns.NAME, model.name());
    }
    field.addAllProps(model);
    if (partner != null && partner.getProp(StandIns.SORT_AS) != null) {
      field.addProp(StandIns.SORT_AS, partner.getProp(StandIns.SORT_AS));
    }

    model.aliases().forEach(field::addAlias);
    if (partner != null && !StandIns.nameOf(partner).equals(StandIns.nameOf(model))) {
      field.addAlias(StandIns.nameOf(partner));
    }
    return field;
  }
}
