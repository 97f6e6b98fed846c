package dev.refract.format.avro;

import dev.refract.format.BrokenInputException;
import dev.refract.format.Input;
import dev.refract.format.avro.encoding.AvroSchemas;
import dev.refract.format.avro.encoding.IncompatibleSchemaException;
import dev.refract.format.avro.encoding.SchemaMerger;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.stored.SparkCalendar;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Chooses the one schema in which a run's files are read, and keeps their codec and metadata. */
final class StoredSchema {
  private static final String METADATA = "avro.metadata.";

  private StoredSchema() {}

  /** A declared Avro schema, if it can read the files, or else the files' schemas merged. */
  static RecordSchema of(List<Input> inputs, @Nullable RecordSchema declared) throws IOException {
    Map<String, Input> firstBySchema = new LinkedHashMap<>();
    Map<String, String> settings = new LinkedHashMap<>();
    for (Input input : inputs) {
      Header header = headerOf(input);
      firstBySchema.putIfAbsent(header.schema(), input);
      settings.putIfAbsent(RecordSchema.CODEC, header.codec().label());
      SparkCalendar.withoutLegacyMarks(header.metadata())
          .forEach((key, value) -> settings.putIfAbsent(METADATA + key, value));
    }
    if (declared != null && AvroSchemas.isAvro(declared)) {
      firstBySchema.forEach((text, input) -> checkReadable(parse(text, input), input, declared));
      return declared.withSettings(settings);
    }
    firstBySchema.forEach(StoredSchema::parse);
    String text = new MergedSchema(firstBySchema, declared != null).text();
    return AvroSchemas.fromAvro(text, RecordSchema.Origin.EMBEDDED).withSettings(settings);
  }

  /** The entries of the output's header besides the schema and the codec. */
  static Map<String, String> metadataOf(RecordSchema schema) {
    Map<String, String> metadata = schema.settingsUnder(METADATA);
    boolean isCopy = AvroSchemas.isAvro(schema) && schema.origin() == RecordSchema.Origin.EMBEDDED;
    if (!isCopy) {
      SparkCalendar.markAsIso(schema.type(), metadata);
    }
    return metadata;
  }

  static Header headerOf(Input input) throws IOException {
    try (ContainerInput in = new ContainerInput(input, 0)) {
      return Header.read(in);
    } catch (BrokenInputException e) {
      throw e.inFile(input);
    }
  }

  private static Schema parse(String text, Input input) {
    try {
      return AvroSchemas.toAvro(AvroSchemas.fromAvro(text, RecordSchema.Origin.EMBEDDED));
    } catch (ConfigurationException e) {
      throw Damage.at(0, "the header's schema is not valid: " + e.getMessage()).inFile(input);
    }
  }

  private static void checkReadable(Schema written, Input input, RecordSchema declared) {
    try {
      SchemaMerger.checkReadable(written, AvroSchemas.toAvro(declared));
    } catch (IncompatibleSchemaException e) {
      throw new ConfigurationException(
          input.name()
              + " and the --schema are incompatible: "
              + e.getMessage()
              + "\n  Try: change that field in the .avsc, or convert its values with a schema.json.",
          e);
    }
  }
}
