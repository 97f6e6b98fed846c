package dev.refract.format.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.refract.format.FormatOptions;
import dev.refract.format.StoredTypes;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.stored.SparkCalendar;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalTypes;
import org.apache.parquet.format.SchemaElement;

/** The Parquet schema of some records, and the key-value metadata that goes with it. */
record OutputSchema(List<SchemaElement> elements, Map<String, String> metadata)
    implements Serializable {
  /**
   * Keeps what it can of Parquet input's schema and metadata.
   *
   * @throws BadDataException if the schema is past a limit
   */
  static OutputSchema of(RecordSchema records, FormatOptions options) {
    Type record = records.type();
    InputMetadata input = InputMetadata.of(records);
    Builder builder =
        new Builder(new OutputTypes(new StoredTypes(records, options), input.columns()));
    builder.elements.add(
        new SchemaElement("schema").setNum_children(Math.max(1, record.members().size())));
    builder.addFields(record, List.of());
    if (record.members().isEmpty()) {
      // Other tools refuse a file with no columns.
      List<String> path = List.of("_");
      builder.add(path, Type.of(Kind.NULL), OPTIONAL);
      Hint.PLACEHOLDER.put(path, builder.hints);
    }
    Map<String, String> metadata =
        input.passOnTo(new StoredColumns(Layouts.of(builder.elements, builder.hints)));
    metadata.putAll(builder.hints);
    SparkCalendar.markAsIso(record, metadata);
    return new OutputSchema(builder.elements, metadata);
  }

  Layout layout() {
    return Layouts.of(elements, metadata);
  }

  private static final class Builder {
    private final OutputTypes types;
    private final List<SchemaElement> elements = new ArrayList<>();
    private final Map<String, String> hints = new LinkedHashMap<>();
    private final Set<List<Field>> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private int columns;

    Builder(OutputTypes types) {
      this.types = types;
    }

    void addFields(Type record, List<String> path) {
      open.add(record.members());
      for (Field field : record.members()) {
        List<String> fieldPath = Layouts.append(path, field.name());
        if (field.ordersAsTime()) {
          Hint.TIMES.put(fieldPath, hints);
        }
        add(fieldPath, field.type());
      }
      open.remove(record.members());
    }

    void add(List<String> path, Type type) {
      add(path, type, type.isNullable() || type.kind() == Kind.NULL ? OPTIONAL : REQUIRED);
    }

    void add(List<String> path, Type type, FieldRepetitionType repetition) {
      SchemaElement element =
          new SchemaElement(path.get(path.size() - 1)).setRepetition_type(repetition);
      elements.add(element);
      // A group may not be empty and a recursive record would never end, so each is one column.
      if (type.members().isEmpty()
          || open.contains(type.members())
          || type.annotation().equals(LeafType.INTERVAL)) {
        addColumn(path, type, element);
        return;
      }
      element.setNum_children(type.members().size());
      switch (type.kind()) {
        case LIST -> {
          Annotations.annotate(element, LogicalTypes.LIST);
          add(Layouts.append(addEntry(path, "list", 1), "element"), type.member(0));
        }
        case MAP -> {
          Annotations.annotate(element.setNum_children(1), LogicalTypes.MAP);
          List<String> entry = addEntry(path, "key_value", 2);
          add(Layouts.append(entry, "key"), type.member(0), REQUIRED);
          add(Layouts.append(entry, "value"), type.member(1));
        }
        case UNION -> {
          Hint.UNION.put(path, hints);
          for (int i = 0; i < type.members().size(); i++) {
            add(Layouts.append(path, "member" + i), type.member(i), OPTIONAL);
          }
        }
        default -> {
          types.describeGroup(path, element);
          addFields(type, path);
        }
      }
    }

    private List<String> addEntry(List<String> path, String name, int members) {
      elements.add(new SchemaElement(name).setRepetition_type(REPEATED).setNum_children(members));
      return Layouts.append(path, name);
    }

    private void addColumn(List<String> path, Type type, SchemaElement element) {
      if (++columns > Limits.COLUMNS) {
        throw Limits.tooManyColumns();
      }
      types.describe(path, type, element);
      if (type.kind() == Kind.DECIMAL && element.logicalType.isSetSTRING()) {
        Hint.DECIMAL.put(path, hints);
      }
    }
  }
}
