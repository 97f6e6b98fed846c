package dev.refract.pipelines;

import dev.refract.launch.InputPreview;
import dev.refract.schemas.ConfigurationException;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "inspect",
    header = {"Example:", "  refract inspect part-00000.seq", ""},
    description = "Shows a file's format, codec, fields, metadata and first records.")
final class InspectCommand extends Subcommand {
  private static final int MOST_RECORDS = 10_000;

  @Option(
      names = "-n",
      paramLabel = "N",
      description = "The number of records to show (default: 10).")
  int records = 10;

  @Option(names = "--full", description = "Show values whole, not cut at 40 columns.")
  boolean full;

  @Option(
      names = "--count",
      description = "Count the records even if that takes reading a large input.")
  boolean count;

  @Option(
      names = "--stats",
      description = "Read all of the input, and show each field's nulls, minimum and maximum.")
  boolean stats;

  @Mixin final InputOptions input = new InputOptions();
  @Mixin final RunnerOptions runner = new RunnerOptions();

  @Override
  public Integer call() throws IOException {
    if (records < 0 || records > MOST_RECORDS) {
      throw new ConfigurationException(
          "-n is " + records + ", expected 0 to the limit of " + MOST_RECORDS);
    }
    runner.registerFileSystems();
    try (Scratch scratch = new Scratch()) {
      Inspection inspection =
          new Inspection(InputPreview.of(input.toFileInput(scratch)), full, terminalWidth());
      try {
        inspection.readRecords(records);
        inspection.countRecords(count || stats);
        if (stats) {
          inspection.addStats();
        }
      } finally {
        // If the file is damaged, still show what could be read.
        Console.print(inspection.show());
      }
      if (inspection.isCut()) {
        Console.note("long values are cut; --full shows them whole");
      }
    }
    return 0;
  }

  /** The launcher sets COLUMNS when standard output is a terminal. */
  private static int terminalWidth() {
    String columns = System.getenv("COLUMNS");
    return columns != null && columns.matches("[1-9]\\d{1,3}")
        ? Integer.parseInt(columns)
        : Integer.MAX_VALUE;
  }
}
