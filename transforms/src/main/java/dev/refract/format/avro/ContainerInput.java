package dev.refract.format.avro;

import dev.refract.format.Input;
import dev.refract.format.avro.encoding.AvroInput;
import dev.refract.schemas.ByteBuilder;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A file's stream, which knows its offset and checks each length against what is left. */
final class ContainerInput implements Closeable {
  /** A channel copies through a native buffer as large as the read. */
  private static final int LARGEST_READ = 1 << 17;

  private static final int LONGEST_NUMBER = 10;

  private final InputStream in;
  private final long size;
  private long offset;

  ContainerInput(Input input, long offset) throws IOException {
    this.in = new BufferedInputStream(input.open(offset));
    this.size = input.size();
    this.offset = offset;
  }

  long offset() {
    return offset;
  }

  long remaining() {
    return size - offset;
  }

  long readLong() throws IOException {
    byte[] number = new byte[LONGEST_NUMBER];
    int length = 0;
    do {
      number[length++] = readByte();
    } while (number[length - 1] < 0 && length < number.length);
    return AvroInput.of(number).readLong();
  }

  byte readByte() throws IOException {
    int next = in.read();
    if (next < 0) {
      throw new EOFException();
    }
    offset++;
    return (byte) next;
  }

  /** Replaces a builder's content with the next bytes. */
  ByteBuilder read(int length, ByteBuilder into) throws IOException {
    if (length > remaining()) {
      throw new EOFException();
    }
    byte[] bytes = into.clear().reserve(length);
    for (int at = 0; at < length; ) {
      int read = in.read(bytes, at, Math.min(length - at, LARGEST_READ));
      if (read < 0) {
        throw new EOFException();
      }
      at += read;
    }
    into.setLength(length);
    offset += length;
    return into;
  }

  byte[] read(int length) throws IOException {
    return read(length, new ByteBuilder(0)).toByteArray();
  }

  /** Moves past the next sync marker, and says whether there is one that ends before an offset. */
  boolean skipPastSync(byte[] sync, long end) throws IOException {
    long high = ByteBuffer.wrap(sync).getLong(0);
    long low = ByteBuffer.wrap(sync).getLong(Long.BYTES);
    long seenHigh = 0;
    long seenLow = 0;
    for (long seen = 1; remaining() > 0 && offset() + 1 < end; seen++) {
      seenHigh = seenHigh << 8 | seenLow >>> 56;
      seenLow = seenLow << 8 | (readByte() & 0xFF);
      if (seenLow == low && seenHigh == high && seen >= Header.SYNC_SIZE) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
