package dev.refract.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The standard streams. Data goes to {@code out}, and all else to {@code err}. */
record Console(InputStream in, OutputStream out, PrintStream err) {
  static Console system() {
    // Unlike System.out, this stream reports its faults.
    return new Console(System.in, new FileOutputStream(FileDescriptor.out), System.err);
  }

  /** Writes text to standard output, unless its reader has gone. */
  void print(String text) throws IOException {
    try {
      out.write(text.getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      if (!isClosedPipe(e)) {
        throw e;
      }
    }
  }

  void say(@Nullable String message) {
    // A message may quote a file's name or content, so escape control characters.
    err.println(
        "refract: "
            + String.valueOf(message)
                .lines()
                .map(BadDataException::printable)
                .collect(Collectors.joining("\n")));
  }

  void note(String note) {
    say("note: " + note);
  }

  void warn(String warning) {
    say("warning: " + warning);
  }

  /** Whether the reader has closed the pipe, as {@code head} does. */
  static boolean isClosedPipe(IOException e) {
    return "Broken pipe".equals(e.getMessage());
  }
}
