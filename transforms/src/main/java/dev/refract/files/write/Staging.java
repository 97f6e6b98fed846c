package dev.refract.files.write;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A run's own hidden directory, on the output's file system so that publishing only renames.
 *
 * @param output what to call the output in messages
 * @param inProcess whether this JVM runs every step and retries none, so that any failure is final
 * @param ownsParent whether the directory above is there only for this run's sake
 */
public record Staging(String directory, String output, boolean inProcess, boolean ownsParent)
    implements Serializable {
  private static final String FAILURES = "failed";

  /** Work that may touch files. */
  public interface Work<T> {
    T run() throws IOException;
  }

  /** The start of the name of every staging directory for an output; "" stands for a directory. */
  static String prefix(String fileName) {
    return ".refract-" + Integer.toHexString(fileName.hashCode()) + "-";
  }

  /** A name that no other run or attempt has. */
  public static String uniqueName() {
    // A SecureRandom takes long to start, and nothing here must be unguessable.
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())
        + Long.toHexString(ProcessHandle.current().pid());
  }

  Storage storage() {
    return Storage.of(directory);
  }

  String path(String name) {
    return FileNames.child(directory, name);
  }

  /** A path for one attempt's file. */
  public String newPath(String kind) {
    return path(kind + "-" + uniqueName());
  }

  /**
   * A path in a private directory on this machine's disk, under a parent. It goes with the run's
   * other files, so the run must be in process.
   */
  public String newLocalPath(Path parent, String kind) throws IOException {
    return Cleanup.localDirectory(this, parent).resolve(kind + "-" + uniqueName()).toString();
  }

  public WritableByteChannel create(String path) throws IOException {
    return Cleanup.unlessAbandoned(this, () -> Storage.of(path).create(path));
  }

  void write(String path, byte[] content) throws IOException {
    try (OutputStream out = Channels.newOutputStream(create(path))) {
      out.write(content);
    }
  }

  /** Does a step of the run. Where nothing would retry it, its failure removes the run's files. */
  public <T> T guard(Work<T> work) {
    try {
      try {
        return work.run();
      } catch (IOException e) {
        throw cannotWrite(e);
      }
    } catch (RuntimeException | Error e) {
      if (inProcess) {
        Cleanup.abandon(this, e);
        // This failure may come only of another thread's, which took the files away.
        Cleanup.throwIfAbandoned(this);
      }
      throw e;
    }
  }

  public FailedRunException cannotWrite(IOException e) {
    return new FailedRunException("cannot write " + output + ": " + Storage.describe(e), e);
  }

  /** Tells the batches after this one that they need not be read. */
  public void noteFailure(int batch) throws IOException {
    write(path(FAILURES + "/" + batch), new byte[0]);
  }

  /**
   * Earlier batches are still read, as they give the line number and may hold an earlier failure.
   */
  public boolean failedBefore(int batch) throws IOException {
    return batch > 0
        && storage().list(path(FAILURES), "").stream()
            .anyMatch(note -> Integer.parseInt(note.name()) < batch);
  }

  /** The staging directories of all runs for the same output, dead or alive. */
  List<Storage.Entry> allRuns() throws IOException {
    String name = FileNames.name(directory);
    return storage()
        .list(FileNames.parent(directory), name.substring(0, name.lastIndexOf('-') + 1));
  }

  /** From then on, the journal and the new data are what a retry or a rerun goes by. */
  boolean hasBegunPublishing() throws IOException {
    return storage().stat(path(Journal.NAME)).isPresent();
  }

  /** Removes a published run's temporary files. */
  public void remove() throws IOException {
    remove(true);
  }

  /** Removes a failed run's temporary files, unless it had begun to publish them. */
  public void discard() throws IOException {
    remove(false);
  }

  /** Has this JVM discard the run when it exits, for an engine that is embedded in it. */
  public void discardOnExit() {
    Cleanup.watch(this);
  }

  private void remove(boolean published) throws IOException {
    boolean mayHaveRivals = !inProcess && storage().stat(directory).isPresent();
    // Another attempt at the commit must not lose its files between checking and moving them.
    try (Claim claim = mayHaveRivals ? Claim.acquire(this) : null) {
      if (!published && hasBegunPublishing()) {
        return;
      }
      if (claim != null) {
        for (Storage.Entry entry : storage().list(directory, "")) {
          if (!entry.name().equals(Claim.DIRECTORY)) {
            storage().delete(entry.path());
          }
        }
      }
    }
    delete();
  }

  void delete() throws IOException {
    storage().delete(directory);
    if (ownsParent) {
      storage().deleteIfEmpty(FileNames.parent(directory));
    }
    if (inProcess) {
      Cleanup.forget(this);
    }
  }
}
