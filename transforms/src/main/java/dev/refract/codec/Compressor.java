package dev.refract.codec;

import dev.refract.schemas.ByteBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Compresses and decompresses in memory. For one thread. */
public interface Compressor extends AutoCloseable {
  /** The stored bytes are damaged. This is bad data, not an I/O fault. */
  final class CorruptException extends Exception {
    private static final long serialVersionUID = 1;

    public CorruptException(Exception cause) {
      super(cause instanceof EOFException ? "it ends early" : cause.getMessage(), cause);
    }

    public CorruptException(String message) {
      super(message);
    }
  }

  /** Appends the compressed form of some bytes. */
  void compress(byte[] bytes, int offset, int length, ByteBuilder out) throws IOException;

  /** Appends the plain form of some bytes, or returns false if it is longer than {@code most}. */
  boolean decompress(byte[] bytes, int offset, int length, ByteBuilder out, int most)
      throws CorruptException;

  /**
   * Fills {@code plain} from {@code stored}, or returns false if the sizes do not match. Both
   * buffers start at 0 and keep their positions. Both or neither are on the heap.
   */
  boolean decompress(ByteBuffer stored, ByteBuffer plain) throws IOException;

  @Override
  default void close() {}
}
