package dev.refract.files.write;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import dev.refract.schemas.json.JsonReader;
import dev.refract.schemas.json.JsonText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * An input file as it was when a table took it in.
 *
 * @param stamp its {@link Storage#stamp}
 * @param crc32c its checksum, or empty if none was taken
 */
record LandedFile(String path, long bytes, long modified, String stamp, String crc32c) {
  /**
   * @param checksums whether to read a local file once more, so that it is still known after it has
   *     been touched, copied or restored
   */
  static LandedFile of(Storage.Entry file, boolean checksums) throws IOException {
    return new LandedFile(
        file.path(),
        file.size(),
        file.modifiedMillis(),
        Storage.of(file.path()).stamp(file),
        checksums && !FileNames.hasScheme(file.path()) ? checksum(file) : "");
  }

  boolean isSameAs(Storage.Entry file) throws IOException {
    Storage storage = Storage.of(path);
    if (file.size() != bytes) {
      return false;
    }
    if (storage.stamp(file).equals(stamp)) {
      return true;
    }
    // An object store's times are too coarse to go by.
    return crc32c.isEmpty()
        ? storage.hasDirectories() && file.modifiedMillis() == modified
        : crc32c.equals(checksum(file));
  }

  static String checksum(Storage.Entry file) throws IOException {
    CRC32C checksum = new CRC32C();
    ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(file.size() + 1, 1 << 18));
    try (SeekableByteChannel channel = Storage.of(file.path()).open(file)) {
      while (channel.read(buffer.clear()) >= 0) {
        checksum.update(buffer.flip());
      }
    }
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  String toJson() {
    return "{\"path\":"
        + JsonText.quote(path)
        + ",\"bytes\":"
        + bytes
        + ",\"modified\":"
        + modified
        + ",\"stamp\":"
        + JsonText.quote(stamp)
        + (crc32c.isEmpty() ? "" : ",\"crc32c\":\"" + crc32c + "\"")
        + "}";
  }

  static LandedFile parse(JsonReader json) {
    String path = "";
    long bytes = -1;
    long modified = 0;
    String stamp = "";
    String crc32c = "";
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "path" -> path = json.text();
        case "bytes" -> bytes = json.number();
        case "modified" -> modified = json.number();
        case "stamp" -> stamp = json.text();
        case "crc32c" -> crc32c = json.text();
        default -> json.skip();
      }
    }

    return new LandedFile(path, bytes, modified, stamp, crc32c);
  }
}
