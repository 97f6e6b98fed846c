package dev.refract.sort.run;

import java.io.IOException;
import java.io.Serializable;

/** Entries in key order, at least one. Offsets count from the first. */
public sealed interface Block extends Serializable permits HeldBlock, StoredBlock {
  /** The {@linkplain Entry#landmark landmark} of the first entry. */
  byte[] firstKey();

  long length() throws IOException;

  /** Whether all of it is known to lie before a landmark, without its being opened. */
  default boolean surelyEndsBefore(byte[] landmark) {
    return false;
  }

  /** A cursor that stands before the first entry. */
  Cursor open(int bufferSize) throws IOException;

  /** The offset of an entry from which to search for a landmark: the first, or one below it. */
  long offsetBefore(byte[] landmark);

  Block slice(byte[] firstKey, long from, long to) throws IOException;
}
