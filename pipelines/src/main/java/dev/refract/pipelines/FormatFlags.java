package dev.refract.pipelines;

import dev.refract.format.DataFormat;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.format.Option;
import dev.refract.schemas.ConfigurationException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Turns the options that formats declare into flags, and those flags back into options. */
final class FormatFlags {
  enum Side {
    READING,
    WRITING
  }

  private FormatFlags() {}

  /** Gives a command the flags that go with its input and output options. */
  static void addTo(CommandSpec command) {
    if (command.findOption("--from") != null) {
      declared(Side.READING).values().forEach(option -> add(option, command));
    }
    if (command.findOption("--to") != null) {
      declared(Side.WRITING).values().forEach(option -> add(option, command));
    }
  }

  /** For each option's name, the formats that take it and how each declares it. */
  static Map<String, Map<String, Option<?>>> declared(Side side) {
    Map<String, Map<String, Option<?>>> options = new LinkedHashMap<>();
    for (DataFormat format : Formats.all()) {
      for (Option<?> option :
          side == Side.READING
              ? Formats.readOptions(format, FormatOptions.NONE)
              : Formats.writeOptions(format)) {
        options
            .computeIfAbsent(option.name(), name -> new LinkedHashMap<>())
            .put(format.name(), option);
      }
    }
    return options;
  }

  private static void add(Map<String, Option<?>> byFormat, CommandSpec command) {
    Option<?> option = byFormat.values().iterator().next();
    String name = "--" + option.name();
    if (command.findOption(name) != null) {
      throw new ConfigurationException(
          "the format "
              + byFormat.keySet().iterator().next()
              + " declares "
              + name
              + ", a name that is taken");
    }
    OptionSpec.Builder flag = OptionSpec.builder(name).description(describe(byFormat));
    if (option.label().isEmpty()) {
      command.addOption(flag.type(boolean.class).build());
      command.addOption(
          OptionSpec.builder("--no-" + option.name())
              .type(boolean.class)
              .description("The opposite.")
              .build());
    } else {
      boolean oneLabel =
          byFormat.values().stream().map(Option::label).allMatch(option.label()::equals);
      command.addOption(
          flag.type(option.isRepeatable() ? String[].class : String.class)
              .paramLabel(oneLabel ? option.label() : "NAME")
              .build());
    }
  }

  /** Each different description, with the formats that it is for unless nearly all take it. */
  private static String describe(Map<String, Option<?>> byFormat) {
    Map<String, List<String>> formats = new LinkedHashMap<>();
    byFormat.forEach(
        (format, option) ->
            formats.computeIfAbsent(option.description(), text -> new ArrayList<>()).add(format));
    return formats.entrySet().stream()
        .map(
            each ->
                each.getKey()
                    + (each.getValue().size() > Formats.all().size() / 2
                        ? ""
                        : " [" + String.join(", ", each.getValue()) + "]"))
        .collect(Collectors.joining(" "))
        .replace("%", "%%");
  }

  /** The input and the output get the same options. The run refuses any that neither uses. */
  static FormatOptions read(CommandSpec command) {
    Set<String> names = new HashSet<>(declared(Side.READING).keySet());
    names.addAll(declared(Side.WRITING).keySet());
    FormatOptions options = FormatOptions.NONE;
    for (OptionSpec flag : command.commandLine().getParseResult().matchedOptions()) {
      String name = flag.longestName().substring(2);
      Object value = flag.getValue();
      if (names.contains(name)) {
        options =
            value instanceof String[] all
                ? options.with(name, List.of(all))
                : options.with(name, String.valueOf(value));
      } else if (name.startsWith("no-") && names.contains(name.substring(3))) {
        options = options.with(name.substring(3), String.valueOf(Boolean.FALSE.equals(value)));
      }
    }
    return options;
  }
}
