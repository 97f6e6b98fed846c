package dev.refract.format.avro;

import static dev.refract.codec.Compression.Container.AVRO;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.codec.Compression;
import dev.refract.codec.Compressor;
import dev.refract.format.BrokenInputException;
import dev.refract.format.FileDetails;
import dev.refract.format.avro.encoding.AvroOutput;
import dev.refract.format.avro.encoding.MalformedAvroException;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The start of a container file.
 *
 * @param metadata the entries besides the schema and the codec, with one character for each byte of
 *     a value
 */
record Header(String schema, Compression codec, Map<String, String> metadata, byte[] sync) {
  static final int SYNC_SIZE = 16;

  private static final String SCHEMA = "avro.schema";
  private static final String CODEC = "avro.codec";
  private static final int LARGEST = 16 << 20;
  private static final int MOST_ENTRIES = 100_000;

  /**
   * Reads from the start of a file to its first block.
   *
   * @throws BrokenInputException if the file has no valid header
   */
  static Header read(ContainerInput in) throws IOException {
    try {
      if (in.remaining() == 0) {
        throw notAvro("the file is empty, expected an Avro header");
      }
      byte[] magic = in.read(AvroFormat.MAGIC.length);
      if (!Arrays.equals(magic, AvroFormat.MAGIC)) {
        throw notAvro(
            "found "
                + BadDataException.excerpt(magic, 0, magic.length)
                + ", expected an Avro file's \"Obj\\x01\"");
      }
      Map<String, String> metadata = readEntries(in);
      byte[] sync = in.read(SYNC_SIZE);
      String schema = metadata.remove(SCHEMA);
      if (schema == null) {
        throw Damage.at(0, "the header holds no schema");
      }
      return new Header(asText(schema), codecOf(metadata.remove(CODEC)), metadata, sync);
    } catch (EOFException e) {
      throw Damage.at(in.offset(), "the file is cut off inside its header");
    } catch (MalformedAvroException e) {
      throw Damage.at(in.offset(), "the header is damaged: " + e.getMessage());
    }
  }

  private static BrokenInputException notAvro(String reason) {
    return new BrokenInputException(0, 0, reason, "name the file's real format with --from");
  }

  private static Map<String, String> readEntries(ContainerInput in) throws IOException {
    Map<String, String> entries = new LinkedHashMap<>();
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.readLong();
        count = -count;
      }
      if (count < 0 || count > MOST_ENTRIES - entries.size()) {
        throw new MalformedAvroException("it claims " + count + " entries");
      }
      for (long i = 0; i < count; i++) {
        entries.put(new String(readBytes(in), UTF_8), new String(readBytes(in), ISO_8859_1));
      }
    }
    return entries;
  }

  private static byte[] readBytes(ContainerInput in) throws IOException {
    long length = in.readLong();
    if (length < 0 || length > LARGEST - in.offset()) {
      throw new MalformedAvroException(
          "an entry claims " + length + " bytes, where the limit for a header is 16 MiB");
    }
    return in.read((int) length);
  }

  private static Compression codecOf(@Nullable String name) {
    return name == null
        ? Compression.NONE
        : AVRO.named(name)
            .orElseThrow(
                () ->
                    new BrokenInputException(
                        0,
                        0,
                        "the codec is "
                            + BadDataException.excerpt(name.getBytes(ISO_8859_1), 0, name.length())
                            + ", expected one of "
                            + AVRO.labels(),
                        "have the file written with one of these"));
  }

  private static String asText(String value) {
    return new String(value.getBytes(ISO_8859_1), UTF_8);
  }

  /** Null where blocks are stored as they are. */
  @Nullable Compressor openCodec() {
    return codec == Compression.NONE ? null : codec.open();
  }

  byte[] toBytes() {
    ByteBuilder out = new ByteBuilder().append(AvroFormat.MAGIC);
    out.appendVarint(metadata.size() + 2L);
    writeEntry(SCHEMA, schema.getBytes(UTF_8), out);
    writeEntry(CODEC, codec.nameIn(AVRO).getBytes(UTF_8), out);
    metadata.forEach((key, value) -> writeEntry(key, value.getBytes(ISO_8859_1), out));
    return out.append(0).append(sync).toByteArray();
  }

  private static void writeEntry(String key, byte[] value, ByteBuilder out) {
    AvroOutput.writeBytes(key.getBytes(UTF_8), out);
    AvroOutput.writeBytes(value, out);
  }

  FileDetails details() {
    Map<String, String> texts = new LinkedHashMap<>();
    metadata.forEach((key, value) -> texts.put(key, asText(value)));
    return new FileDetails(codec.label(), Map.of(), texts);
  }
}
