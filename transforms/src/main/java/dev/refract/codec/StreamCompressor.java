package dev.refract.codec;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.refract.schemas.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/**
 * The codecs that have a stream format of their own. Each loads its library only when it is used.
 */
public abstract class StreamCompressor implements Compressor {
  private static final int LARGEST_BUFFER = 1 << 16;

  /** What unpacks to more than this is measured before room is made for it. */
  private static final int UNMEASURED = 1 << 20;

  private StreamCompressor() {}

  abstract InputStream decompressing(InputStream in, int length) throws IOException;

  @Override
  public final boolean decompress(byte[] bytes, int offset, int length, ByteBuilder out, int most)
      throws CorruptException {
    int start = out.length();
    byte[] array = out.reserve(Math.min(most + 1, UNMEASURED));
    int room = array.length - start;
    long size = 0;
    try {
      try (InputStream in =
          decompressing(new ByteArrayInputStream(bytes, offset, length), length)) {
        for (int read = room; read == room; ) {
          read = in.readNBytes(array, start, room);
          size += read;
          if (size > most) {
            return false;
          }
        }
      }
      if (size > room) {
        try (InputStream in =
            decompressing(new ByteArrayInputStream(bytes, offset, length), length)) {
          in.readNBytes(out.reserve((int) size), start, (int) size);
        }
      }
    } catch (IOException e) {
      throw new CorruptException(e);
    }
    out.setLength(start + (int) size);
    return true;
  }

  private static void writeAll(OutputStream codec, byte[] bytes, int offset, int length)
      throws IOException {
    try (codec) {
      codec.write(bytes, offset, length);
    }
  }

  /** Small for a small value, of which a file compressed by record has millions. */
  private static int bufferFor(int length) {
    return Math.min(length + 32, LARGEST_BUFFER);
  }

  public static final class Deflate extends StreamCompressor {
    private final Deflater deflater;
    private final Inflater inflater;

    /** A bare stream has neither zlib's header nor its checksum. */
    public Deflate(boolean bare) {
      deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, bare);
      inflater = new Inflater(bare);
    }

    @Override
    public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
      deflater.reset();
      writeAll(
          new DeflaterOutputStream(out.asStream(), deflater, bufferFor(length)),
          bytes,
          offset,
          length);
    }

    @Override
    InputStream decompressing(InputStream in, int length) {
      inflater.reset();
      return new InflaterInputStream(in, inflater, bufferFor(length));
    }

    @Override
    public void close() {
      deflater.end();
      inflater.end();
    }
  }

  public static final class Gzip extends StreamCompressor {
    @Override
    public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
      writeAll(new GZIPOutputStream(out.asStream(), bufferFor(length)), bytes, offset, length);
    }

    @Override
    InputStream decompressing(InputStream in, int length) throws IOException {
      return new GZIPInputStream(in, bufferFor(length));
    }
  }

  public static final class Bzip2 extends StreamCompressor {
    @Override
    public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
      writeAll(
          new BZip2CompressorOutputStream(
              out.asStream(), BZip2CompressorOutputStream.chooseBlockSize(length + 1L)),
          bytes,
          offset,
          length);
    }

    @Override
    InputStream decompressing(InputStream in, int length) throws IOException {
      return new BZip2CompressorInputStream(in, true);
    }
  }

  public static final class Xz extends StreamCompressor {
    /** What the highest preset needs. */
    private static final int MEMORY_KIB = 66 << 10;

    /** The preset's dictionary of 8 MiB would take 94 MiB to search. */
    private static final int DICTIONARY = 1 << 17;

    @Override
    public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
      LZMA2Options options = new LZMA2Options();
      options.setDictSize(DICTIONARY);
      writeAll(new XZOutputStream(out.asStream(), options), bytes, offset, length);
    }

    @Override
    InputStream decompressing(InputStream in, int length) throws IOException {
      return new XZInputStream(in, MEMORY_KIB, BasicArrayCache.getInstance());
    }
  }

  public static final class Zstandard extends StreamCompressor {
    @Override
    public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
      byte[] packed = out.reserve((int) Zstd.compressBound(length));
      int at = out.length();
      long size =
          Zstd.compressByteArray(
              packed,
              at,
              packed.length - at,
              bytes,
              offset,
              length,
              Zstd.defaultCompressionLevel(),
              true);
      out.setLength(at + (int) size);
    }

    @Override
    InputStream decompressing(InputStream in, int length) throws IOException {
      return new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE);
    }
  }
}
