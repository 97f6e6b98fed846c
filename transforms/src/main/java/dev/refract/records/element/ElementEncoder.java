package dev.refract.records.element;

import dev.refract.schemas.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.beam.sdk.coders.Coder;

/** Encodes elements into one reused buffer. For one thread. */
public final class ElementEncoder<T> {
  private final Coder<T> coder;
  private final ByteBuilder bytes = new ByteBuilder(1 << 10);
  private final OutputStream stream = bytes.asStream();

  public ElementEncoder(Coder<T> coder) {
    this.coder = coder;
  }

  /** An element's bytes, which last until the next is encoded. */
  public ByteBuilder encode(T element) {
    bytes.clear();
    try {
      coder.encode(element, stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes;
  }
}
