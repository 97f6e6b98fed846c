package dev.refract.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Data goes to standard output, and all else to standard error. */
final class Console {
  /** Unlike System.out, this stream reports its faults. */
  static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

  private Console() {}

  /** Writes text to standard output, unless its reader has gone. */
  static void print(String text) throws IOException {
    try {
      OUT.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      if (!isClosedPipe(e)) {
        throw e;
      }
    }
  }

  static void say(@Nullable String message) {
    // A message may quote a file's name or content, so escape control characters.
    System.err.println(
        "refract: "
            + String.valueOf(message)
                .lines()
                .map(BadDataException::printable)
                .collect(Collectors.joining("\n")));
  }

  static void note(String note) {
    say("note: " + note);
  }

  static void warn(String warning) {
    say("warning: " + warning);
  }

  /** Whether the reader has closed the pipe, as {@code head} does. */
  static boolean isClosedPipe(IOException e) {
    return "Broken pipe".equals(e.getMessage());
  }
}
