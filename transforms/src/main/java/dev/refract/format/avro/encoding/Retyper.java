package dev.refract.format.avro.encoding;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.refract.format.StoredTypes;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;

/**
 * Applies {@code --timestamp-unit} and {@code --decimal-type} to an existing Avro schema. It edits
 * the schema's JSON, so that names, docs, aliases and properties stay as they are.
 */
final class Retyper {
  private final ObjectMapper json = new ObjectMapper();
  private final StoredTypes types;
  private final Set<String> changedRecords = new HashSet<>();

  private Retyper(StoredTypes types) {
    this.types = types;
  }

  static String apply(StoredTypes types, String text) {
    Retyper retyper = new Retyper(types);
    Schema schema = AvroSchemas.parse(text);
    try {
      JsonNode node = retyper.json.readTree(schema.toString());
      return retyper.edit(schema, node) ? node.toString() : text;
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Edits the JSON of a schema, and returns whether any type in that schema changed. */
  private boolean edit(Schema schema, JsonNode node) throws JsonProcessingException {
    return switch (schema.getType()) {
      case UNION -> {
        boolean changed = false;
        for (int i = 0; i < node.size(); i++) {
          changed |= edit(schema.getTypes().get(i), node.get(i));
        }
        yield changed;
      }
      case ARRAY -> edit(schema.getElementType(), node.get("items"));
      case MAP -> edit(schema.getValueType(), node.get("values"));
      case RECORD -> editRecord(schema, node);
      case LONG, STRING, BYTES -> node instanceof ObjectNode scalar && editScalar(schema, scalar);
      default -> false;
    };
  }

  private boolean editRecord(Schema record, JsonNode node) throws JsonProcessingException {
    // After its first use, a record is only a name, with no fields to edit.
    JsonNode fields = node.path("fields");
    for (int i = 0; i < fields.size(); i++) {
      ObjectNode field = (ObjectNode) fields.get(i);
      if (edit(record.getFields().get(i).schema(), field.get("type"))) {
        changedRecords.add(record.getFullName());
        if (field.hasNonNull("default")) {
          // It would be read in the new unit or scale.
          field.remove("default");
        }
      }
    }
    return changedRecords.contains(record.getFullName());
  }

  private boolean editScalar(Schema schema, ObjectNode node) throws JsonProcessingException {
    Optional<Schema> asked = types.askedFor(ScalarTypes.toType(schema)).map(ScalarTypes::toSchema);
    if (asked.isEmpty()) {
      return false;
    }
    ObjectNode before = node.deepCopy();
    node.remove(List.of(StandIns.LOGICAL_TYPE, StandIns.TYPE));
    node.setAll((ObjectNode) json.readTree(asked.get().toString()));
    return !node.equals(before);
  }
}
