package dev.refract.sort.run;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Where a worker keeps what does not fit in its memory.
 *
 * @param location a directory on its own disk; null for the system's temporary one
 */
public record Spill(@Nullable String location) implements Serializable {
  /** Under Beam's {@code --tempLocation}, unless that is on a remote file system. */
  public static Spill under(@Nullable String location) {
    if (location == null || location.isEmpty()) {
      return new Spill(null);
    }
    String path = FileNames.withoutFileScheme(location);
    return new Spill(FileNames.hasScheme(path) ? null : path);
  }

  public Path directory() {
    return Path.of(location != null ? location : System.getProperty("java.io.tmpdir"))
        .toAbsolutePath();
  }

  /** A file that only this user can read, and that is gone once closed. */
  public FileChannel newFile() throws IOException {
    return FileChannel.open(
        Files.createTempFile(Files.createDirectories(directory()), "refract-", ".merge"),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }

  public FailedRunException failure(IOException e) {
    return new FailedRunException(
        "cannot keep the sort's temporary files in "
            + directory()
            + ": "
            + Storage.describe(e)
            + "\n  Try: --tempLocation=DIR, on a disk with room for the uncompressed output.",
        e);
  }
}
