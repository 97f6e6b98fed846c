package dev.refract.format.sequencefile;

import static dev.refract.codec.Compression.Container.HADOOP;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.codec.Compression;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The start of a file.
 *
 * @param codecClass empty if nothing is compressed
 * @param sync a record length of -1 and then the file's own marker. It stands between some records,
 *     so that a reader can start at any offset
 */
record Header(
    PairClasses classes,
    CompressionType compressionType,
    String codecClass,
    Map<String, String> metadata,
    byte[] sync)
    implements Serializable {
  static final int LARGEST = 4 << 20;
  static final int SYNC_ESCAPE = -1;

  private static final byte[] MAGIC = {'S', 'E', 'Q'};
  private static final int VERSION = 6;
  private static final int MARKER_SIZE = 16;

  /** A sync whose marker is the same for the same seed. */
  static byte[] syncFor(long seed) {
    byte[] marker = new byte[MARKER_SIZE];
    new SplittableRandom(seed).nextBytes(marker);
    return syncOf(marker);
  }

  private static byte[] syncOf(byte[] marker) {
    return ByteBuffer.allocate(Integer.BYTES + MARKER_SIZE).putInt(SYNC_ESCAPE).put(marker).array();
  }

  static Header read(FileCursor file) throws IOException {
    file.begin("header");
    byte[] magic = file.readBytes(MAGIC.length);
    if (!Arrays.equals(magic, MAGIC)) {
      throw file.broken(
          "found " + BadDataException.excerpt(magic, 0, magic.length) + ", expected SEQ",
          "name the file's real format with --from");
    }
    int version = file.readByte();
    if (version != VERSION) {
      throw file.broken(
          "found SequenceFile version " + version + ", expected " + VERSION,
          "write the file again with a Hadoop of 2007 or later");
    }
    PairClasses classes = new PairClasses(readText(file), readText(file));
    boolean compressed = file.readByte() != 0;
    boolean blocks = file.readByte() != 0;
    String codec = compressed ? readText(file) : "";
    int entries = file.readInt();
    if (entries < 0 || (blocks && !compressed)) {
      throw file.damaged("the header is not well formed");
    }
    Map<String, String> metadata = new LinkedHashMap<>();
    for (int i = 0; i < entries; i++) {
      metadata.put(readText(file), readText(file));
    }
    CompressionType compression =
        blocks ? CompressionType.BLOCK : compressed ? CompressionType.RECORD : CompressionType.NONE;
    return new Header(classes, compression, codec, metadata, syncOf(file.readBytes(MARKER_SIZE)));
  }

  private static String readText(FileCursor file) throws IOException {
    long length = file.readVar();
    if (length < 0 || length > LARGEST - file.offset()) {
      throw file.damaged(
          "found a text of " + length + " bytes, expected a header within the limit of 4 MiB");
    }
    return new String(file.readBytes((int) length), UTF_8);
  }

  /** Empty if nothing is compressed, or if the codec is unknown. */
  Optional<Compression> codec() {
    return HADOOP.stored(codecClass);
  }

  byte[] toBytes() {
    ByteBuilder out = new ByteBuilder().append(MAGIC).append(VERSION);
    writeText(classes.key(), out);
    writeText(classes.value(), out);
    out.append(compressionType == CompressionType.NONE ? 0 : 1);
    out.append(compressionType == CompressionType.BLOCK ? 1 : 0);
    if (compressionType != CompressionType.NONE) {
      writeText(codecClass, out);
    }
    BinaryNumbers.appendFixed(metadata.size(), Integer.BYTES, out);
    metadata.forEach(
        (name, value) -> {
          writeText(name, out);
          writeText(value, out);
        });
    return out.append(sync, Integer.BYTES, MARKER_SIZE).toByteArray();
  }

  private static void writeText(String text, ByteBuilder out) {
    byte[] bytes = text.getBytes(UTF_8);
    Writable.writeText(bytes, 0, bytes.length, out);
  }
}
