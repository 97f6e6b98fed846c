package dev.refract.format.parquet;

import dev.refract.format.Input;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;

/** The errors for a file that cannot be read. */
final class Damage {
  static final String REMEDY = "copy or write the file again, and check that its writer finished";

  private Damage() {}

  /** Checks a condition that is true of every undamaged file. */
  static void check(boolean condition, String reason) throws IOException {
    if (!condition) {
      throw new IOException(reason);
    }
  }

  /** Describes a decoder's failure. A damaged length makes the library ask for an absurd array. */
  static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "it needs more memory than Java has, so it is damaged or -Xmx is too small";
    }
    String message = failure.getMessage();
    return message == null
        ? "its bytes make no sense"
        : BadDataException.printable(message.substring(0, Math.min(message.length(), 200)));
  }

  static FailedRunException refuse(Input input, String reason, String resolution) {
    return new FailedRunException(input.name() + ": " + reason + "\n  Try: " + resolution + ".");
  }
}
