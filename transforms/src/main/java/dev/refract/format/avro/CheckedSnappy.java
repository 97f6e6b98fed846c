package dev.refract.format.avro;

import dev.refract.codec.Compressor;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.xerial.snappy.Snappy;

/** Snappy as Avro frames it: followed by the checksum of the plain bytes. */
final class CheckedSnappy implements Compressor {
  @Override
  public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
    byte[] packed = out.reserve(Snappy.maxCompressedLength(length) + Integer.BYTES);
    int end = out.length() + Snappy.compress(bytes, offset, length, packed, out.length());
    ByteBuffer.wrap(packed).putInt(end, checksum(bytes, offset, length));
    out.setLength(end + Integer.BYTES);
  }

  @Override
  public boolean decompress(byte[] bytes, int offset, int length, ByteBuilder out, int most)
      throws CorruptException {
    int packed = length - Integer.BYTES;
    if (packed <= 0) {
      throw new CorruptException("it is too short");
    }
    int start = out.length();
    try {
      int size = Snappy.uncompressedLength(bytes, offset, packed);
      if (Integer.toUnsignedLong(size) > most) {
        return false;
      }
      out.setLength(start + Snappy.uncompress(bytes, offset, packed, out.reserve(size), start));
    } catch (IOException e) {
      throw new CorruptException(e);
    }
    if (checksum(out.array(), start, out.length() - start)
        != ByteBuffer.wrap(bytes).getInt(offset + packed)) {
      throw new CorruptException("its checksum is wrong");
    }
    return true;
  }

  private static int checksum(byte[] bytes, int offset, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }
}
