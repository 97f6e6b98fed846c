package dev.refract.format.parquet;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.stored.SparkCalendar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * What Parquet input passes on to Parquet output besides its types: its schema, with field ids, and
 * its key-value metadata. It travels in the record schema's settings.
 */
record InputMetadata(StoredColumns columns, Map<String, String> entries) {
  private static final String SCHEMA = "stored.parquet.schema";
  private static final String ENTRY = "stored.parquet.metadata.";

  static InputMetadata of(RecordSchema records) {
    String schema = records.settings().get(SCHEMA);
    if (schema == null) {
      return new InputMetadata(StoredColumns.NONE, Map.of());
    }
    Map<String, String> entries = records.settingsUnder(ENTRY);
    try {
      FileMetaData footer =
          Util.readFileMetaData(new ByteArrayInputStream(Base64.getDecoder().decode(schema)));
      return new InputMetadata(new StoredColumns(Layouts.of(footer.schema, entries)), entries);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Map<String, String> toSettings(List<SchemaElement> schema, Map<String, String> entries)
      throws IOException {
    ByteBuilder footer = new ByteBuilder();
    Util.writeFileMetaData(new FileMetaData(1, schema, 0, List.of()), footer.asStream());
    Map<String, String> settings = new HashMap<>();
    settings.put(SCHEMA, Base64.getEncoder().encodeToString(footer.toByteArray()));
    SparkCalendar.withoutLegacyMarks(entries)
        .forEach((key, value) -> settings.put(ENTRY + key, value));
    return settings;
  }

  /**
   * Gives the output the field ids that still apply, and returns the entries that do. An entry may
   * describe every column, as Spark's and Arrow's schemas do, so it is kept only if none changed.
   */
  Map<String, String> passOnTo(StoredColumns output) {
    Map<String, String> kept = new LinkedHashMap<>();
    String geo = entries.get(GeoMetadata.KEY);
    if (columns.isSameAs(output)) {
      columns.copyIdsTo(output);
      kept.putAll(entries);
    } else if (geo != null
        && GeoMetadata.holdsFor(geo, name -> columns.hasSameField(name, output))) {
      kept.put(GeoMetadata.KEY, geo);
    }
    return kept;
  }
}
