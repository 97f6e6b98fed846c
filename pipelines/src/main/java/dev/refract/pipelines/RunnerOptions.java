package dev.refract.pipelines;

import static java.util.Objects.requireNonNull;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.text.Typos;
import java.beans.Introspector;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Chooses the runner, and hands Beam the options that no command knows. */
final class RunnerOptions {
  @Option(
      names = "--runner",
      paramLabel = "NAME",
      description =
          "direct (default), spark, spark4, flink, flink2 or dataflow. Beam's own options pass through, as --name=value.")
  @Nullable String runner;

  @Option(names = "--verbose", description = "Show the runner's log, and stack traces.")
  boolean verbose;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  /** Comes first, since Beam and the engines log while their classes load. */
  void setLogLevel() {
    Logger.getLogger("").setLevel(verbose ? Level.INFO : Level.OFF);
  }

  /** The engine that was asked for or, by default, the one that this jar was packaged for. */
  Engine engine() {
    List<String> names = new ArrayList<>();
    for (Engine engine : ServiceLoader.load(Engine.class)) {
      // Beam's own names serve too, as in SparkRunner, with or without the package.
      if (runner == null
          || runner.replaceFirst(".*\\.", "").matches("(?i)" + engine.name() + "(Runner|\\d)?")) {
        return engine;
      }
      names.add(engine.name());
    }
    throw new ConfigurationException(
        "there is no runner " + runner + " here; this jar has " + String.join(", ", names));
  }

  PipelineOptions toPipelineOptions(Engine engine) {
    List<String> args = new ArrayList<>(forBeam());
    Map<String, String> defaults = new LinkedHashMap<>(engine.defaults());
    args.forEach(arg -> defaults.remove(nameOf(arg)));
    defaults.forEach((name, value) -> args.add("--" + name + "=" + value));
    try {
      PipelineOptions options =
          PipelineOptionsFactory.fromArgs(args.toArray(String[]::new)).create();
      if (!engine.traits().inProcess()) {
        UserJars.stage(options);
      }
      return options;
    } catch (IllegalArgumentException e) {
      throw explain(e);
    }
  }

  /** For a command that reads files but runs no pipeline. */
  void registerFileSystems() {
    setLogLevel();
    FileSystems.setDefaultPipelineOptions(toPipelineOptions(engine()));
  }

  /** From the parser, since picocli fills no {@code @Unmatched} field of a mixin. */
  private List<String> forBeam() {
    return requireNonNull(command).commandLine().getUnmatchedArguments();
  }

  private static String nameOf(String arg) {
    return arg.replaceFirst("^-+", "").replaceFirst("(?s)=.*", "");
  }

  /** The command's options and Beam's. */
  private Set<String> knownOptions() {
    Set<String> known = new TreeSet<>(requireNonNull(command).optionsMap().keySet());
    for (Class<? extends PipelineOptions> type : PipelineOptionsFactory.getRegisteredOptions()) {
      for (Method method : type.getMethods()) {
        if (method.getName().startsWith("set")) {
          known.add("--" + Introspector.decapitalize(method.getName().substring(3)));
        }
      }
    }
    return known;
  }

  private ConfigurationException explain(IllegalArgumentException e) {
    Set<String> known = knownOptions();
    for (String arg : forBeam()) {
      String option = arg.replaceFirst("(?s)=.*", "");
      // A short option that is joined to its value, as in -oout.csv.
      if (option.matches("-\\w.+")
          && known.contains(option.substring(0, 2))
          && !known.contains("-" + option)) {
        return new ConfigurationException(
            "there is no option "
                + option
                + "; did you mean "
                + arg.substring(0, 2)
                + " "
                + arg.substring(2)
                + "?");
      }
      if (!known.contains(option)) {
        String nearest = Typos.nearest(option, known);
        return new ConfigurationException(
            "there is no option " + option + "; did you mean " + nearest + "?");
      }
    }
    // Beam would quote the value, and any password in it.
    if (forBeam().stream().anyMatch(arg -> nameOf(arg).equals("hdfsConfiguration"))) {
      return new ConfigurationException(
          "one of Beam's options is wrong (they take the form --name=value)"
              + "\n  Try: --hdfsConfiguration='[{\"fs.defaultFS\":\"hdfs://HOST:PORT\"}]'.");
    }
    return new ConfigurationException(
        "one of Beam's options is wrong (they take the form --name=value): " + e.getMessage(), e);
  }
}
