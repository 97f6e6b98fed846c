package dev.refract.pipelines;

import dev.refract.launch.Locations;
import dev.refract.schemas.ConfigurationException;
import java.util.Optional;
import org.apache.beam.sdk.options.ValueProvider;

/**
 * Where a job's workers run, which decides what paths they can see.
 *
 * @param template the paths of a job that is saved as a template, to be launched later
 */
public record Placement(Workers workers, Optional<LaunchPaths> template) {
  public static final Placement EMBEDDED = on(Workers.IN_THIS_JVM);

  /** Where the workers are, seen from the launcher. */
  public enum Workers {
    IN_THIS_JVM,
    ON_THIS_HOST,
    ON_OTHER_HOSTS
  }

  /** A template's parameters, used where the command names no input or no output. */
  public record LaunchPaths(ValueProvider<String> input, ValueProvider<String> output) {}

  public static Placement on(Workers workers) {
    return new Placement(workers, Optional.empty());
  }

  /** Whether a host name or address is this machine's own, going by its spelling. */
  public static boolean isLoopback(String host) {
    return host.matches("localhost|127(\\.\\d+){3}|\\[?::1]?");
  }

  /** A path as the workers must spell it. */
  String locate(String path) {
    if (workers == Workers.IN_THIS_JVM || path.isEmpty() || Locations.hasScheme(path)) {
      return path;
    }
    String absolute =
        path.startsWith("/")
            ? path
            : System.getProperty("user.dir").replaceFirst("/?$", "/") + path;
    if (workers == Workers.ON_THIS_HOST) {
      return absolute;
    }
    throw new ConfigurationException(
        path
            + " names no file system, so each worker would take it for a path on its own disk"
            + "\n  Try: hdfs://... or gs://..., or file://"
            + absolute
            + " if all hosts share that disk.");
  }

  /** Refuses a stream of this process, unless the workers are in it too. */
  void requireEmbedded(String stream, String instead) {
    if (workers != Workers.IN_THIS_JVM) {
      throw new ConfigurationException(
          "the workers run in other processes and cannot reach "
              + stream
              + "\n  Try: "
              + instead
              + ".");
    }
  }
}
