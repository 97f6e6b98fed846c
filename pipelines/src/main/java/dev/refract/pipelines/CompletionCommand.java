package dev.refract.pipelines;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    header = {"Example:", "  source <(refract completion)", ""},
    description = "Prints a script that completes commands and options in bash and zsh.")
final class CompletionCommand extends Subcommand {
  @Override
  public Integer call() throws IOException {
    Console.print(AutoComplete.bash("refract", Refract.allCommands()));
    return 0;
  }
}
