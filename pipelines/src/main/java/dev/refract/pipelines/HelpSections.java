package dev.refract.pipelines;

import static java.util.Objects.requireNonNull;

import dev.refract.format.Formats;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lists a command's many options under headings, the command's own first. */
final class HelpSections {
  private HelpSections() {}

  static void install(CommandLine command) {
    command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
    command.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpSections::render);
  }

  /**
   * Lists commands by their descriptions, where picocli would show the first line of each example.
   */
  static void installCommandList(CommandLine top) {
    top.getHelpSectionMap()
        .put(
            UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
            help -> {
              Map<String, String> summaries = new LinkedHashMap<>();
              help.subcommands()
                  .forEach(
                      (name, command) ->
                          summaries.put(
                              name, command.commandSpec().usageMessage().description()[0]));
              return help.createTextTable(summaries).toString();
            });
  }

  private static String render(Help help) {
    CommandSpec command = help.commandSpec();
    Map<String, List<OptionSpec>> sections = new LinkedHashMap<>();
    for (String heading :
        List.of("", "Input", "Reshaping", "Output", "How to read", "How to write", "Running")) {
      sections.put(heading, new ArrayList<>());
    }
    for (OptionSpec option : command.options()) {
      requireNonNull(sections.get(headingOf(option, command))).add(option);
    }
    StringBuilder text = new StringBuilder();
    sections.forEach(
        (heading, options) -> {
          if (!options.isEmpty()) {
            text.append(heading.isEmpty() ? "" : "\n" + heading + ":\n")
                .append(help.optionListExcludingGroups(options));
          }
        });
    return text + "\nFormats: " + Formats.names() + ".\n";
  }

  private static String headingOf(OptionSpec option, CommandSpec command) {
    for (CommandSpec mixin : command.mixins().values()) {
      if (mixin.options().contains(option)) {
        return headingOfMixin(mixin.userObject());
      }
    }
    String name = option.longestName().replaceFirst("^--(no-)?", "");
    if (option.usageHelp()) {
      return "Running";
    } else if (FormatFlags.declared(FormatFlags.Side.READING).containsKey(name)) {
      return "How to read";
    }
    return FormatFlags.declared(FormatFlags.Side.WRITING).containsKey(name) ? "How to write" : "";
  }

  private static String headingOfMixin(Object mixin) {
    if (mixin instanceof InputOptions) {
      return "Input";
    } else if (mixin instanceof ReshapeOptions) {
      return "Reshaping";
    }
    return mixin instanceof OutputOptions ? "Output" : "Running";
  }
}
