package dev.refract.pipelines;

import java.io.IOException;

/**
 * Prints a command's arguments with those of its {@code --config}, one a line, from which the
 * launcher picks the jars.
 */
final class ExpandedArguments {
  private ExpandedArguments() {}

  public static void main(String[] args) throws IOException {
    try (EarlyOptions early = new EarlyOptions()) {
      Console.print(String.join("\n", early.prepare(args)) + "\n");
    }
  }
}
