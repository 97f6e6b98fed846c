package dev.refract.files.job;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.LandedFiles;
import dev.refract.files.write.Layout;
import dev.refract.files.write.Manifest;
import dev.refract.files.write.Staging;
import dev.refract.files.write.Target;
import dev.refract.files.write.WriteMode;
import dev.refract.format.DataFormat;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.util.Optional;

/** Settles what an output's settings leave open: its kind, staging directory and rejects file. */
public final class OutputPlan {
  private final OutputSpec output;

  public OutputPlan(OutputSpec output) {
    this.output = output;
  }

  /** The staging directory that was named before the run, for a launcher to clean up. */
  public Optional<Staging> staging() {
    try {
      return output.run() != null
          ? Optional.of(
              staging(Storage.of(output.label()).resolve(output.label()), isDirectory(), false))
          : Optional.empty();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  private Staging staging(String path, boolean isDirectory, boolean inProcess) throws IOException {
    String run = output.run() != null ? output.run() : Staging.uniqueName();
    return isDirectory
        ? Staging.in(path, "", run, output.label(), inProcess)
        : Staging.in(FileNames.parent(path), FileNames.name(path), run, output.label(), inProcess);
  }

  /**
   * Settles the output for one run, and refuses it if it is in the way. Call it inside the
   * pipeline.
   */
  public Target resolve(boolean keepsRejects, boolean inProcess) {
    try {
      String path = Storage.of(output.label()).resolve(output.label());
      boolean isDirectory = isDirectory();
      String name = isDirectory ? "" : FileNames.name(output.label());
      DataFormat format = output.formatFor(name);
      refuseConflicts();
      Target target =
          new Target(
              path,
              isDirectory
                  ? Layout.parts(
                      output.partitionBy() != null, output.partExtension(), output.shards())
                  : Layout.oneFile(FileNames.name(path)),
              format.name(),
              output.compressionFor(name, format),
              output.mode(),
              keepsRejects ? rejectsFor(path, isDirectory) : null,
              output.rejects() != null,
              output.isDryRun(),
              staging(path, isDirectory, inProcess),
              null);
      target.check();
      return target;
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /**
   * The output for one pane of a window, with no look at what exists. All attempts at the pane
   * share a staging directory, so the one that succeeds removes the others' files.
   *
   * @param directory the output's directory, resolved
   * @param name the name of the pane's file, less its extension
   */
  public Target pane(String directory, String name, boolean inProcess) {
    DataFormat format = output.formatFor("");
    String path = FileNames.child(directory, name + output.partExtension());
    return new Target(
        path,
        Layout.pane(output.partitionBy() != null, name, output.partExtension()),
        format.name(),
        output.compressionFor("", format),
        WriteMode.OVERWRITE,
        null,
        false,
        output.isDryRun(),
        new Staging(FileNames.child(directory, ".refract-pane-" + name), path, inProcess, 0),
        null);
  }

  private void refuseConflicts() {
    if (output.partitionBy() != null && output.shards() > 0) {
      throw new ConfigurationException(
          "--shards does not go with partitions: each is one file until it is large");
    }
    if (output.partitionBy() == null && output.mode() == WriteMode.OVERWRITE_PARTITIONS) {
      throw new ConfigurationException(
          "--overwrite-partitions needs a table with partitions; give --partition-by, or --overwrite to replace everything");
    }
    if (output.allowsNewColumns() && !output.mode().updatesTable()) {
      throw new ConfigurationException("--new-columns needs --append or --overwrite-partitions");
    }
  }

  FailedRunException cannotWrite(IOException e) {
    return new FailedRunException("cannot write " + output.label() + ": " + Storage.describe(e), e);
  }

  private boolean isDirectory() throws IOException {
    Optional<Storage.Entry> existing =
        Storage.of(output.label()).stat(output.label().replaceFirst("(?<=[^/])/+$", ""));
    boolean isDirectory =
        output.label().endsWith("/") || existing.filter(Storage.Entry::isDirectory).isPresent();
    if (!isDirectory && output.isTable()) {
      if (existing.isPresent() || FileNames.name(output.label()).contains(".")) {
        throw new ConfigurationException(
            "the output "
                + output.label()
                + " names one file, but --partition-by, --overwrite-partitions and --append need a directory, as in -o out/");
      }
      return true;
    }
    if (isDirectory && existing.filter(entry -> !entry.isDirectory()).isPresent()) {
      throw new ConfigurationException(
          "the output "
              + output.label()
              + " is a file, not a directory; leave out the slash, or name another");
    }
    if (!isDirectory && output.shards() > 1) {
      throw new ConfigurationException(
          "--shards " + output.shards() + " needs a directory, as in -o out/");
    }
    return isDirectory;
  }

  /** The absolute path of an output that is a directory, with its slash. */
  String directory() throws IOException {
    if (!isDirectory()) {
      throw new IllegalStateException(output.label() + " is one file");
    }
    return FileNames.child(Storage.of(output.label()).resolve(output.label()), "");
  }

  private String rejectsFor(String path, boolean isDirectory) throws IOException {
    String rejects = output.rejects();
    if (rejects == null) {
      return Target.defaultRejects(path, isDirectory);
    }
    String resolved = Storage.of(rejects).resolve(rejects);
    String name = FileNames.name(resolved);
    boolean inside = isDirectory && resolved.startsWith(FileNames.child(path, ""));
    if (resolved.equals(path)
        || (inside
            && (!resolved.equals(FileNames.child(path, name))
                || !name.startsWith("_")
                || !FileNames.isHidden(name)
                || name.equals(LandedFiles.NAME)
                || name.equals(Manifest.NAME)))) {
      throw new ConfigurationException(
          "--rejects "
              + rejects
              + " would pass for output; put it elsewhere"
              + (inside ? ", or call it _rejects.jsonl" : ""));
    }
    return resolved;
  }
}
