package dev.refract.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.RefractException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** The command line's entry point. */
@Command(
    name = "refract",
    header = {"Example:", "  refract convert events.jsonl --schema schema.json -o events.csv", ""},
    description = "Converts and sorts record files, on this machine or on a cluster.",
    footer = {"", "See refract COMMAND --help for each command's options."},
    mixinStandardHelpOptions = true,
    versionProvider = Refract.Version.class)
public final class Refract {
  /** By name, so that a run builds the model of its own command alone. */
  private static Map<String, Supplier<Subcommand>> commands() {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("convert", ConvertCommand::new);
    commands.put("sort", SortCommand::new);
    commands.put("schema", SchemaCommand::new);
    commands.put("inspect", InspectCommand::new);
    commands.put("generate", GenerateCommand::new);
    commands.put("completion", CompletionCommand::new);
    return commands;
  }

  private Refract() {}

  public static void main(String[] args) {
    Failures.exitOnError(List.of(args).contains("--verbose"));
    System.exit(run(args));
  }

  /** Runs a command on the standard streams, and returns its exit code. */
  public static int run(String... args) {
    System.setProperty(RefractException.COMMAND_LINE, "true");
    if (args.length > 1 && !List.of("inspect", "schema").contains(args[0])) {
      Warmup.startBeam();
    }
    try (EarlyOptions early = new EarlyOptions()) {
      return execute(early.prepare(args));
    } catch (IOException | RefractException e) {
      return Failures.report(e, false);
    }
  }

  /** A command's description and options. */
  public static CommandSpec describe(String command) {
    CommandLine line = commandLine(command::equals);
    return Objects.requireNonNull(line.getSubcommands().get(command)).getCommandSpec();
  }

  static CommandLine allCommands() {
    return commandLine(name -> true);
  }

  /** The command line with some of its commands. */
  private static CommandLine commandLine(Predicate<String> wanted) {
    CommandLine line = new CommandLine(new Refract());
    HelpSections.installCommandList(line);
    commands()
        .forEach(
            (name, command) -> {
              if (wanted.test(name)) {
                line.addSubcommand(name, command.get());
              }
            });
    for (CommandLine command : line.getSubcommands().values()) {
      FormatFlags.addTo(command.getCommandSpec());
      boolean hasRunner = command.getCommandSpec().findOption("--runner") != null;
      // An unknown option may be one of Beam's, so RunnerOptions checks it later.
      command.setUnmatchedArgumentsAllowed(hasRunner);
      EarlyOptions.addClasspathTo(command.getCommandSpec());
      if (hasRunner) {
        EarlyOptions.addConfigTo(command.getCommandSpec());
        HelpSections.install(command);
      }
    }
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setPosixClusteredShortOptionsAllowed(false)
        .setUsageHelpWidth(100);
  }

  private static int execute(String... args) {
    boolean named = args.length > 0 && commands().containsKey(args[0]);
    CommandLine line = commandLine(name -> !named || name.equals(args[0]));
    line.setOut(new PrintWriter(new OutputStreamWriter(Console.OUT, UTF_8), true));
    line.setErr(new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true));
    boolean verbose = List.of(args).contains("--verbose");
    line.setParameterExceptionHandler((mistake, given) -> refuse(mistake));
    line.setExecutionExceptionHandler(
        (failure, command, parsed) -> Failures.report(failure, verbose));
    try {
      return line.execute(args);
    } catch (Error e) {
      return Failures.report(e, verbose);
    }
  }

  private static int refuse(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    Console.say(mistake.getMessage());
    if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched) {
      unmatched.printSuggestions(command.getErr());
    }
    System.err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    return Failures.USAGE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "refract "
            + Objects.requireNonNullElse(
                Refract.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }
}
