package dev.refract.format.avro;

import static dev.refract.codec.Compression.Container.AVRO;

import dev.refract.codec.Compression;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.FragmentWriter;
import dev.refract.format.RecordEncoder;
import dev.refract.format.avro.encoding.AvroRecordWriter;
import dev.refract.format.avro.encoding.AvroSchemas;
import dev.refract.schemas.RecordSchema;
import java.io.OutputStream;
import java.util.Map;
import java.util.Random;

/**
 * Writes a container file.
 *
 * @param schema carries its Avro schema, so that workers need not derive it again
 * @param metadata the header's entries besides the schema and the codec
 */
record AvroFormatter(
    RecordSchema schema, Compression codec, Map<String, String> metadata, long seed)
    implements DataFormatter {
  static DataFormatter create(RecordSchema schema, FormatOptions options, long seed) {
    Compression codec =
        options
            .get(AvroFormat.CODEC)
            .or(() -> AVRO.named(schema.setting(RecordSchema.CODEC)))
            .orElse(Compression.AVRO_SNAPPY);
    RecordSchema withEncoding = schema.withEncoding(AvroSchemas.forOutput(schema, options));
    return new AvroFormatter(withEncoding, codec, StoredSchema.metadataOf(schema), seed);
  }

  @Override
  public RecordEncoder createEncoder() {
    return new AvroRecordWriter(schema);
  }

  @Override
  public FragmentWriter openFragment(OutputStream out) {
    return new BlockWriter(out, fileHeader());
  }

  @Override
  public byte[] header() {
    return fileHeader().toBytes();
  }

  private Header fileHeader() {
    byte[] sync = new byte[Header.SYNC_SIZE];
    new Random(seed).nextBytes(sync);
    return new Header(AvroSchemas.encodingOf(schema).definition(), codec, metadata, sync);
  }
}
