package dev.refract.codec;

import dev.refract.schemas.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** A codec that is read as a stream, and so serves whole files as well as blocks. */
abstract class StreamCompressor implements Compressor {
  static final int BUFFER = 1 << 16;

  /** A block that unpacks to more than this is read twice: first only to learn its size. */
  private static final int UNMEASURED = 1 << 20;

  /** Reads a block of this many stored bytes. */
  abstract InputStream reading(InputStream in, int length) throws IOException;

  /** Writes a block of this many plain bytes. */
  OutputStream writing(OutputStream out, int length) throws IOException {
    throw new UnsupportedOperationException("this codec is only read");
  }

  InputStream readFile(InputStream in) throws IOException {
    return reading(in, BUFFER);
  }

  OutputStream writeFile(OutputStream out) throws IOException {
    return writing(out, BUFFER);
  }

  @Override
  public void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException {
    try (OutputStream codec = writing(out.asStream(), length)) {
      codec.write(bytes, offset, length);
    }
  }

  @Override
  public final boolean decompress(byte[] bytes, int offset, int length, ByteBuilder out, int most)
      throws CorruptException {
    int start = out.length();
    byte[] array = out.reserve(Math.min(most + 1, UNMEASURED));
    int room = array.length - start;
    long size = 0;
    try {
      try (InputStream in = reading(new ByteArrayInputStream(bytes, offset, length), length)) {
        for (int read = room; read == room; ) {
          read = in.readNBytes(array, start, room);
          size += read;
          if (size > most) {
            return false;
          }
        }
      }
      if (size > room) {
        try (InputStream in = reading(new ByteArrayInputStream(bytes, offset, length), length)) {
          in.readNBytes(out.reserve((int) size), start, (int) size);
        }
      }
    } catch (IOException e) {
      throw new CorruptException(e);
    }
    out.setLength(start + (int) size);
    return true;
  }

  @Override
  public boolean decompress(ByteBuffer stored, ByteBuffer plain) throws IOException {
    ByteBuffer rest = plain.duplicate();
    byte[] piece = new byte[bufferFor(rest.remaining())];
    try (InputStream in = reading(new BufferStream(stored.duplicate()), stored.remaining())) {
      for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
        if (count > rest.remaining()) {
          return false;
        }
        rest.put(piece, 0, count);
      }
    }
    return !rest.hasRemaining();
  }

  /** Small for a small value, of which a file compressed by record has millions. */
  static int bufferFor(int length) {
    return Math.min(length, BUFFER) + 32;
  }

  private static final class BufferStream extends InputStream {
    private final ByteBuffer buffer;

    BufferStream(ByteBuffer buffer) {
      this.buffer = buffer;
    }

    @Override
    public int available() {
      return buffer.remaining();
    }

    @Override
    public int read() {
      return buffer.hasRemaining() ? buffer.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      int count = Math.min(length, buffer.remaining());
      buffer.get(into, offset, count);
      return count == 0 && length > 0 ? -1 : count;
    }
  }
}
