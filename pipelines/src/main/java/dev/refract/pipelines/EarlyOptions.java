package dev.refract.pipelines;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Handles {@code --classpath} and {@code --config} before a command is parsed, since the first
 * decides which formats there are and the second adds arguments.
 */
final class EarlyOptions implements Closeable {
  private static final String CONFIG = "--config";
  private static final String CLASSPATH = "--classpath";
  private static final String OUTPUT = "--output";
  private static final String TUPLE_CLASS = "--tuple-class";
  private static final String OWN_PREFIX = "refract.";

  private @Nullable UserJars jars;

  static void addConfigTo(CommandSpec command) {
    command.addOption(
        OptionSpec.builder(CONFIG)
            .type(String.class)
            .paramLabel("FILE")
            .description("An Apex properties.xml, in which refract.NAME sets any option.")
            .build());
  }

  static void addClasspathTo(CommandSpec command) {
    command.addOption(
        OptionSpec.builder(CLASSPATH)
            .type(String[].class)
            .paramLabel("JARS")
            .description("Your own jars, for formats, classes and classpath:NAME resources.")
            .build());
  }

  /** Installs the user's jars, and returns the arguments with the configuration's among them. */
  String[] prepare(String[] args) throws IOException {
    if (Stream.of(args).noneMatch(arg -> arg.startsWith(CONFIG) || arg.startsWith(CLASSPATH))) {
      return args;
    }
    CommandLine line = Refract.allCommands();
    // The configuration may hold what is missing, and the real parse reports anything else.
    line.getSubcommands()
        .values()
        .forEach(each -> each.getCommandSpec().parser().collectErrors(true));
    line.getCommandSpec().parser().collectErrors(true);
    ParseResult given = line.parseArgs(args).subcommand();
    if (given == null) {
      return args;
    }
    if (given.hasMatchedOption(CLASSPATH)) {
      jars = UserJars.install(List.of(given.matchedOptionValue(CLASSPATH, new String[0])));
    }
    List<String> all = new ArrayList<>(List.of(args));
    String config = given.matchedOptionValue(CONFIG, "");
    if (!config.isEmpty() && !given.isUsageHelpRequested()) {
      optionsOf(new PropertiesXml(config), given, line)
          .forEach((name, value) -> all.add(1, name + "=" + value));
    }
    return all.toArray(String[]::new);
  }

  /** The options that the file sets, the command takes, and no flag overrides. */
  private Map<String, String> optionsOf(PropertiesXml xml, ParseResult given, CommandLine line)
      throws IOException {
    Predicate<String> settable =
        name -> !isGiven(name, given) && !isAnotherCommands(name, given, line);
    Map<String, String> options = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    for (String name : xml.names()) {
      String option = "--" + name.replaceFirst(Pattern.quote(OWN_PREFIX), "");
      if (!name.startsWith(OWN_PREFIX)) {
        others.add(name);
      } else if (option.equals(CONFIG)) {
        throw xml.mistake(name + " cannot be set, as one configuration cannot name another");
      } else if (settable.test(option)) {
        options.put(option, xml.get(name));
      }
    }
    String classpath = options.get(CLASSPATH);
    if (classpath != null) {
      jars = UserJars.install(List.of(classpath));
    }
    ApexProperties apex = new ApexProperties(xml, others);
    if (settable.test(OUTPUT)) {
      options.computeIfAbsent(OUTPUT, absent -> apex.output().orElse(null));
    }
    if (settable.test(TUPLE_CLASS)) {
      options.computeIfAbsent(TUPLE_CLASS, absent -> apex.tupleClass().orElse(null));
    }
    return options;
  }

  private static boolean isGiven(String option, ParseResult given) {
    String opposite =
        option.startsWith("--no-") ? "--" + option.substring(5) : "--no-" + option.substring(2);
    return given.hasMatchedOption(option)
        || given.hasMatchedOption(opposite)
        || (option.equals("--input") && given.hasMatchedPositional(0))
        || given.unmatched().stream().anyMatch(arg -> (arg + "=").startsWith(option + "="));
  }

  /**
   * Such an option is skipped, so that one file can serve several commands. A misspelt one is not.
   */
  private static boolean isAnotherCommands(String option, ParseResult given, CommandLine line) {
    return given.commandSpec().findOption(option) == null
        && line.getSubcommands().values().stream()
            .anyMatch(command -> command.getCommandSpec().findOption(option) != null);
  }

  @Override
  public void close() throws IOException {
    if (jars != null) {
      jars.close();
    }
  }
}
