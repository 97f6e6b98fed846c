package dev.refract.codec;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.xerial.snappy.Snappy;

/**
 * One Snappy block. Its size is always checked first, because the native code writes as much as the
 * block claims to hold, wherever the array ends.
 */
class RawSnappy implements Compressor {
  /** Three stored bytes unpack to at most 64. */
  private static final long HIGHEST_RATIO = 22;

  @Override
  public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
    byte[] packed = out.reserve(Snappy.maxCompressedLength(length));
    out.setLength(out.length() + Snappy.compress(bytes, offset, length, packed, out.length()));
  }

  @Override
  public boolean decompress(byte[] bytes, int offset, int length, ByteBuilder out, int most)
      throws CorruptException {
    try {
      int size = Snappy.uncompressedLength(bytes, offset, length);
      if (Integer.toUnsignedLong(size) > most) {
        return false;
      }
      if (size > HIGHEST_RATIO * length) {
        throw new CorruptException("it claims more bytes than it can hold");
      }
      int start = out.length();
      out.setLength(start + Snappy.uncompress(bytes, offset, length, out.reserve(size), start));
      return true;
    } catch (IOException e) {
      throw new CorruptException(e);
    }
  }

  @Override
  public boolean decompress(ByteBuffer stored, ByteBuffer plain) throws IOException {
    int size = plain.remaining();
    if (plain.isDirect()) {
      return Snappy.uncompressedLength(stored) == size && Snappy.uncompress(stored, plain) == size;
    }
    byte[] bytes = stored.array();
    int at = stored.arrayOffset();
    int length = stored.remaining();
    return Snappy.uncompressedLength(bytes, at, length) == size
        && Snappy.uncompress(bytes, at, length, plain.array(), plain.arrayOffset()) == size;
  }
}
