package dev.refract.pipelines;

import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/** What every command has: {@code --help}, and an exit code. */
abstract class Subcommand implements Callable<Integer> {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
