package dev.refract.format.avro.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.FormatOptions;
import dev.refract.format.StoredTypes;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.NativeEncoding;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.SchemaParseException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;

/**
 * Converts between Avro's schemas and Refract's.
 *
 * <pre>{@code
 * Schema avro = AvroSchemas.toAvro(RecordSchema.parse(schemaJson));
 * RecordSchema back = AvroSchemas.fromAvro(avro, RecordSchema.Origin.DECLARED);
 * }</pre>
 */
public final class AvroSchemas {
  private static final String ENCODING = "avro";
  private static final int MOST_REMEMBERED_CHARACTERS = 1 << 20;

  /** Every split and every encoder of a run asks for the same few schemas. */
  private static final Map<String, Schema> PARSED = new HashMap<>();

  private static long rememberedCharacters;

  private AvroSchemas() {}

  /**
   * Parses a schema as Avro does one in a file's header, with no check of its names and defaults.
   * The result is shared, and must not be changed.
   *
   * @throws ConfigurationException if the text is not a schema
   */
  public static synchronized Schema parse(String text) {
    Schema schema = PARSED.get(text);
    if (schema == null) {
      schema = parse(text, false);
      remember(text, schema);
    }
    return schema;
  }

  static Schema parse(String text, boolean checkNames) {
    try {
      return parseOrThrow(text, checkNames);
    } catch (IOException | RuntimeException e) {
      // For some mistakes, Avro's parser throws NullPointerException or NumberFormatException.
      Throwable reason = e.getCause() == null ? e : e.getCause();
      String message = String.valueOf(reason.getMessage());
      throw new ConfigurationException(
          BadDataException.printable(
              message
                  .substring(0, Math.min(message.length(), 400))
                  .replaceAll("\\s*\\[Source: [^;]*; (line: \\d+, column: \\d+)]", " $1")
                  .replace('\n', ' ')),
          e);
    }
  }

  private static Schema parseOrThrow(String text, boolean checkNames) throws IOException {
    try {
      return new Schema.Parser().setValidateDefaults(false).parse(text);
    } catch (SchemaParseException e) {
      if (checkNames) {
        throw e;
      }
      // Reading a file's header is the only way to allow any name in both Avro 1.11 and 1.12.
      ByteBuilder header = new ByteBuilder().append(DataFileConstants.MAGIC);
      header.appendVarint(1);
      AvroOutput.writeBytes(DataFileConstants.SCHEMA.getBytes(UTF_8), header);
      AvroOutput.writeBytes(text.getBytes(UTF_8), header);
      header.append(0).append(new byte[DataFileConstants.SYNC_SIZE]);
      try (var file =
          new DataFileStream<>(
              new ByteArrayInputStream(header.toByteArray()), new GenericDatumReader<>())) {
        return file.getSchema();
      }
    }
  }

  private static synchronized void remember(String text, Schema schema) {
    if (rememberedCharacters > MOST_REMEMBERED_CHARACTERS) {
      PARSED.clear();
      rememberedCharacters = 0;
    }
    rememberedCharacters += PARSED.put(text, schema) == null ? text.length() : 0;
  }

  /** The records of an Avro schema, which {@link #toAvro} gives back exactly. */
  public static RecordSchema fromAvro(Schema schema, RecordSchema.Origin origin) {
    return fromAvro(encodingOf(schema).definition(), origin);
  }

  /** The same from a schema's text. Values that are not records become the field {@code value}. */
  public static RecordSchema fromAvro(String text, RecordSchema.Origin origin) {
    Type type = new TypeMapper(true).of(asRecord(parse(text)));
    return new RecordSchema(type, origin, new NativeEncoding(ENCODING, text), Map.of());
  }

  /** The Avro schema that these records came from, or else one that holds all their values. */
  public static Schema toAvro(RecordSchema schema) {
    return parse(encodingOf(schema).definition());
  }

  /** Names the binary encoding of {@link #toAvro}; its definition is that schema's text. */
  public static NativeEncoding encodingOf(RecordSchema schema) {
    NativeEncoding own = schema.encoding();
    return own != null && isAvro(schema)
        ? own
        : encodingOf(SchemaMapper.of(schema.type(), UnaryOperator.identity()));
  }

  /** The encoding of an output file, whose times and decimals follow {@link StoredTypes}. */
  public static NativeEncoding forOutput(RecordSchema schema, FormatOptions options) {
    StoredTypes types = new StoredTypes(schema, options);
    if (!isAvro(schema)) {
      // Avro has no INT96, and Spark, which writes most of them, counts microseconds.
      return encodingOf(
          SchemaMapper.of(
              schema.type(),
              type -> types.of(type.annotation().equals("int96") ? Type.of(Kind.INSTANT) : type)));
    }
    NativeEncoding own = encodingOf(schema);
    return types.hasOptions()
        ? new NativeEncoding(ENCODING, Retyper.apply(types, own.definition()))
        : own;
  }

  private static NativeEncoding encodingOf(Schema schema) {
    String text = schema.toString();
    remember(text, schema);
    return new NativeEncoding(ENCODING, text);
  }

  /** Whether a schema came from an Avro one. */
  public static boolean isAvro(RecordSchema schema) {
    NativeEncoding encoding = schema.encoding();
    return encoding != null && encoding.name().equals(ENCODING);
  }

  /** Wraps any other schema in a record of one field, whose bytes are the same. */
  static Schema asRecord(Schema schema) {
    return schema.getType() == Schema.Type.RECORD
        ? schema
        : Schema.createRecord(
            "Value", null, "dev.refract", false, List.of(new Schema.Field("value", schema)));
  }
}
