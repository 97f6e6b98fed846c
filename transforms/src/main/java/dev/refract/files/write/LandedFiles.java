package dev.refract.files.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.json.JsonReader;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.channels.Channels;
import java.nio.file.NoSuchFileException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's memory of its inputs. It is JSON Lines: a {@link TableDescription}, and then a
 * {@link LandedFile} a line.
 */
public final class LandedFiles implements Closeable {
  /** Spark and Hive pass over the underscore, and no glob for data files matches the name. */
  public static final String NAME = "_refract_landed";

  private final String path;
  private final BufferedReader lines;
  private final JsonReader json = new JsonReader();
  private final Optional<TableDescription> description;

  /** A missing file is read as empty. */
  LandedFiles(String path) throws IOException {
    this.path = path;
    Reader text;
    boolean exists = true;
    try {
      text = Channels.newReader(Storage.of(path).open(path), UTF_8);
    } catch (NoSuchFileException | FileNotFoundException e) {
      text = new StringReader("");
      exists = false;
    }
    lines = new BufferedReader(text, 1 << 16);
    try {
      String first = lines.readLine();
      description =
          exists
              ? Optional.of(parse(first == null ? "" : first, TableDescription::parse))
              : Optional.empty();
    } catch (IOException | FailedRunException e) {
      lines.close();
      throw e;
    }
  }

  public static Optional<TableDescription> descriptionOf(String table) throws IOException {
    try (LandedFiles memory = new LandedFiles(FileNames.child(table, NAME))) {
      return memory.description;
    }
  }

  /**
   * Tells which input files an append must skip: those that the table holds, and those that the run
   * has been given already. It throws for a landed file that has changed.
   *
   * @param run the run's staging directory, if an engine may plan the run a second time. What the
   *     run itself has landed by then is not skipped, so that both plans agree
   */
  public static Predicate<Storage.Entry> skipped(String table, Optional<Staging> run)
      throws IOException {
    Map<String, LandedFile> landed;
    try (LandedFiles memory = new LandedFiles(FileNames.child(table, NAME))) {
      landed = memory.byPath();
    }
    if (run.isPresent() && run.get().hasBegunPublishing()) {
      for (String name : run.get().files().keySet()) {
        if (name.startsWith(Landing.STAGED)) {
          try (LandedFiles own = new LandedFiles(run.get().path(name))) {
            landed.keySet().removeAll(own.byPath().keySet());
          }
        }
      }
    }
    Set<String> seen = new HashSet<>();
    MovedFiles moved = new MovedFiles(landed.values());
    return file -> {
      try {
        LandedFile earlier = landed.get(file.path());
        if (earlier == null) {
          return !seen.add(file.path()) || wasMoved(file, moved, table);
        }
        requireSame(earlier, file, table);
        return true;
      } catch (IOException e) {
        throw new FailedRunException("cannot read " + file.path() + ": " + Storage.describe(e), e);
      }
    };
  }

  private static boolean wasMoved(Storage.Entry file, MovedFiles moved, String table)
      throws IOException {
    Optional<LandedFile> origin = moved.originOf(file);
    if (origin.isPresent() && origin.get().crc32c().isEmpty()) {
      throw new FailedRunException(
          file.path()
              + " seems to have been moved from "
              + origin.get().path()
              + ", which was landed in "
              + table
              + ", so nothing was added"
              + "\n  Try: move it back, or out of the input; or touch it, if its records are new.");
    }
    return origin.isPresent();
  }

  private static void requireSame(LandedFile earlier, Storage.Entry file, String table)
      throws IOException {
    if (!earlier.isSameAs(file)) {
      throw new FailedRunException(
          file.path()
              + " has changed since it was landed in "
              + table
              + ", so nothing was added"
              + "\n  Try: put only the new records in a file with a new name, and move this one out of the input;"
              + " or rebuild with --overwrite or --overwrite-partitions.");
    }
  }

  Optional<TableDescription> description() {
    return description;
  }

  /** The next file, or null at the end. */
  @Nullable LandedFile next() throws IOException {
    String line = lines.readLine();
    return line == null ? null : parse(line, LandedFile::parse);
  }

  Map<String, LandedFile> byPath() throws IOException {
    Map<String, LandedFile> files = new LinkedHashMap<>();
    for (LandedFile file = next(); file != null; file = next()) {
      files.put(file.path(), file);
    }
    return files;
  }

  private <T> T parse(String line, Function<JsonReader, T> parser) throws IOException {
    try {
      return json.read(line.getBytes(UTF_8), parser);
    } catch (BadDataException e) {
      throw new IOException(path + " is damaged, so the table cannot tell which files it holds", e);
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
