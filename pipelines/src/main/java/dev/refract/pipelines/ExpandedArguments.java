package dev.refract.pipelines;

import java.io.IOException;

/**
 * Prints a command's arguments with those of its {@code --config}, one a line, from which the
 * launcher picks the jars.
 */
final class ExpandedArguments {
  private ExpandedArguments() {}

  public static void main(String[] args) throws IOException {
    Console console = Console.system();
    try (EarlyOptions early = new EarlyOptions(console)) {
      console.print(String.join("\n", early.prepare(args)) + "\n");
    }
  }
}
