package dev.refract.format.avro.encoding;

import dev.refract.format.FormatOptions;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Limits;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.file.AvscSyntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;

/** Reads an Avro schema that is given in place of schema.json. */
public final class AvscFile implements AvscSyntax {
  @Override
  public String print(RecordSchema schema) {
    String text = AvroSchemas.forOutput(schema, FormatOptions.NONE).definition();
    return AvroSchemas.asRecord(AvroSchemas.parse(text)).toString(true);
  }

  @Override
  public RecordSchema parse(String text, String name) {
    try {
      Schema schema = AvroSchemas.parse(text, true);
      if (schema.getType() != Schema.Type.RECORD) {
        throw new ConfigurationException(
            "its \"type\" is " + schema.getType().getName() + ", expected record");
      }
      List<String> mistakes = new ArrayList<>();
      check(schema, new HashSet<>(), mistakes);
      if (!mistakes.isEmpty()) {
        throw new ConfigurationException(String.join("; ", mistakes));
      }
      return AvroSchemas.fromAvro(schema, RecordSchema.Origin.DECLARED);
    } catch (ConfigurationException e) {
      throw new ConfigurationException(name + " is not a usable Avro schema: " + e.getMessage(), e);
    }
  }

  /** Finds invalid defaults and decimals, which parsing lets through. */
  private static void check(Schema schema, Set<String> seen, List<String> mistakes) {
    switch (schema.getType()) {
      case UNION -> schema.getTypes().forEach(branch -> check(branch, seen, mistakes));
      case ARRAY -> check(schema.getElementType(), seen, mistakes);
      case MAP -> check(schema.getValueType(), seen, mistakes);
      case RECORD -> {
        if (seen.add(schema.getFullName())) {
          schema.getFields().forEach(field -> check(field, seen, mistakes));
        }
      }
      case BYTES, FIXED -> {
        Type type = ScalarTypes.toType(schema);
        if ("decimal".equals(schema.getProp(StandIns.LOGICAL_TYPE))
            && (type.kind() != Kind.DECIMAL || type.precision() > Limits.DECIMAL_DIGITS)) {
          mistakes.add(
              schema
                  + " needs a precision from 1 to "
                  + Limits.DECIMAL_DIGITS
                  + " that its bytes can hold, and a scale from 0 to that");
        }
      }
      default -> {}
    }
  }

  private static void check(Schema.Field field, Set<String> seen, List<String> mistakes) {
    if (field.hasDefaultValue() && Defaults.bytesOf(field).isEmpty()) {
      mistakes.add(
          "the default of the field "
              + field.name()
              + " is no "
              + IncompatibleSchemaException.describe(field.schema()));
    }
    check(field.schema(), seen, mistakes);
  }
}
