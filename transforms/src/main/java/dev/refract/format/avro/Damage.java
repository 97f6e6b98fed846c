package dev.refract.format.avro;

import dev.refract.format.BrokenInputException;

/** The error for a damaged file. */
final class Damage {
  private Damage() {}

  static BrokenInputException at(long offset, String reason) {
    return new BrokenInputException(
        offset, 0, reason, "fetch the file again, or have it written again");
  }
}
