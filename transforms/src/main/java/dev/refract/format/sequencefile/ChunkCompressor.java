package dev.refract.format.sequencefile;

import dev.refract.codec.Compressor;
import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/**
 * The codecs that Hadoop frames itself: runs of an uncompressed length, and then the chunks that
 * make it up, each after its compressed length.
 */
abstract class ChunkCompressor implements Compressor {
  /** Hadoop reads a chunk into buffers of 256 KiB, and compression can make one larger. */
  private static final int CHUNK = 1 << 17;

  /** Compresses one chunk into ample room, and returns its new size. */
  abstract int pack(byte[] bytes, int offset, int length, byte[] out, int at) throws IOException;

  /** Decompresses one chunk into at most {@code room} bytes, and returns its new size. */
  abstract int unpack(byte[] bytes, int offset, int length, byte[] out, int at, int room)
      throws CorruptException;

  @Override
  public final void compress(byte[] bytes, int offset, int length, ByteBuilder out)
      throws IOException {
    if (length == 0) {
      BinaryNumbers.appendFixed(0, Integer.BYTES, out);
    }
    for (int done = 0; done < length; done += CHUNK) {
      int size = Math.min(CHUNK, length - done);
      int at = out.length();
      byte[] array = out.reserve(size + size / 6 + 64);
      int packed = pack(bytes, offset + done, size, array, at + 2 * Integer.BYTES);
      BinaryNumbers.putInt(array, at, size);
      BinaryNumbers.putInt(array, at + Integer.BYTES, packed);
      out.setLength(at + 2 * Integer.BYTES + packed);
    }
  }

  @Override
  public final boolean decompress(byte[] bytes, int offset, int length, ByteBuilder out, int most)
      throws CorruptException {
    int end = offset + length;
    int limit = out.length() + most;
    for (int at = offset; at < end; ) {
      int left = lengthAt(bytes, at, end);
      at += Integer.BYTES;
      if (left > limit - out.length()) {
        return false;
      }
      byte[] array = out.reserve(left);
      while (left > 0) {
        int packed = lengthAt(bytes, at, end);
        at += Integer.BYTES;
        if (packed == 0 || packed > end - at) {
          throw new CorruptException("a chunk's length is wrong");
        }
        int size = unpack(bytes, at, packed, array, out.length(), left);
        out.setLength(out.length() + size);
        at += packed;
        left -= size;
      }
    }
    return true;
  }

  private static int lengthAt(byte[] bytes, int at, int end) throws CorruptException {
    int length = end - at < Integer.BYTES ? -1 : BinaryNumbers.intAt(bytes, at);
    if (length < 0) {
      throw new CorruptException("a chunk's length is wrong or missing");
    }
    return length;
  }

  static final class SnappyChunks extends ChunkCompressor {
    @Override
    int pack(byte[] bytes, int offset, int length, byte[] out, int at) throws IOException {
      return Snappy.compress(bytes, offset, length, out, at);
    }

    @Override
    int unpack(byte[] bytes, int offset, int length, byte[] out, int at, int room)
        throws CorruptException {
      try {
        // The native code writes as much as the chunk claims, wherever the array ends.
        int size = Snappy.uncompressedLength(bytes, offset, length);
        if (size < 0 || size > room) {
          throw new CorruptException("a chunk is larger than its frame says");
        }
        return Snappy.uncompress(bytes, offset, length, out, at);
      } catch (IOException e) {
        throw new CorruptException(e);
      }
    }
  }

  static final class Lz4Chunks extends ChunkCompressor {
    private final LZ4Factory lz4 = LZ4Factory.fastestInstance();

    @Override
    int pack(byte[] bytes, int offset, int length, byte[] out, int at) {
      return lz4.fastCompressor().compress(bytes, offset, length, out, at);
    }

    @Override
    int unpack(byte[] bytes, int offset, int length, byte[] out, int at, int room)
        throws CorruptException {
      try {
        return lz4.safeDecompressor().decompress(bytes, offset, length, out, at, room);
      } catch (LZ4Exception e) {
        throw new CorruptException(e);
      }
    }
  }
}
