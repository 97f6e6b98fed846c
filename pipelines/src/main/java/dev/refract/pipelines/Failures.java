package dev.refract.pipelines;

import dev.refract.launch.Launcher;
import dev.refract.launch.Locations;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RefractException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what a command threw into a message and an exit code. */
final class Failures {
  static final int FAILED = 1;
  static final int USAGE = 2;

  private static final long CLEANUP_MILLIS = 5000;

  private static volatile Consumer<Throwable> beforeExit = failure -> {};

  /** Released when memory runs out, to leave room for the message and the clean-up. */
  private static final AtomicReference<byte @Nullable []> RESERVE = new AtomicReference<>();

  private Failures() {}

  static int report(Throwable failure, boolean verbose) {
    if (verbose) {
      failure.printStackTrace(System.err);
    }
    Console.say(describe(failure, verbose));
    return causeOf(failure) instanceof ConfigurationException ? USAGE : FAILED;
  }

  /** Ends the process on an Error in any thread. A runner would wait for that thread forever. */
  static void exitOnError(boolean verbose) {
    RESERVE.set(new byte[1 << 20]);
    Consumer<Throwable> exit =
        failure -> {
          if (RESERVE.getAndSet(null) == null) {
            return;
          }
          try {
            report(failure, verbose);
            beforeExit.accept(failure);
            // Shutdown hooks remove temporary files, but may need what this thread holds.
            Thread hooks = new Thread(() -> System.exit(FAILED), "refract-exit");
            hooks.start();
            hooks.join(CLEANUP_MILLIS);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          } finally {
            Runtime.getRuntime().halt(FAILED);
          }
        };
    Launcher.onError(exit::accept);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (failure instanceof Error) {
            exit.accept(failure);
          } else if (verbose) {
            failure.printStackTrace(System.err);
          }
        });
  }

  /** Says what else to do before an Error ends the process. */
  static void onFatalError(Consumer<Throwable> action) {
    beforeExit = action;
  }

  /** Runners wrap what a stage throws, each in its own way. */
  private static Throwable causeOf(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof RefractException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause;
  }

  static String describe(Throwable failure, boolean verbose) {
    Throwable cause = causeOf(failure);
    if (cause instanceof RefractException) {
      return String.valueOf(cause.getMessage());
    } else if (cause instanceof OutOfMemoryError) {
      return "out of memory ("
          + cause.getMessage()
          + ")\n  Try: a larger heap, as in JAVA_OPTS=-Xmx4g.";
    } else if (cause instanceof LinkageError
        && String.valueOf(cause).matches("(?is).*(UnsatisfiedLink|zstd|snappy).*")) {
      return "cannot unpack or load a compression library in "
          + System.getProperty("java.io.tmpdir")
          + "\n  Try: free some space there, or name another place, as in JAVA_OPTS=-Djava.io.tmpdir=DIR.";
    } else if (cause instanceof IOException fault) {
      return Locations.describe(fault);
    }
    return "the run failed: " + cause + (verbose ? "" : "\n  Try: --verbose, for the details.");
  }
}
