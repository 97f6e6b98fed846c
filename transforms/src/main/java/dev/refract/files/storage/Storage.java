package dev.refract.files.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** What reading and publishing need of a file system, which is more than Beam's interface has. */
public interface Storage {
  /** A file or a directory. */
  record Entry(String path, boolean isDirectory, long size, long modifiedMillis) {
    public String name() {
      return FileNames.name(path);
    }
  }

  /** The file system that a path's scheme names. */
  static Storage of(String path) {
    return LocalStorage.holds(path) ? LocalStorage.INSTANCE : Schemes.storageOf(path);
  }

  /** Whether a path is reached through one of Beam's file systems. */
  static boolean isBeams(String path) {
    return of(path) == BeamStorage.INSTANCE;
  }

  /** The path that writing to this one would really change. */
  String resolve(String path) throws IOException;

  Optional<Entry> stat(String path) throws IOException;

  /**
   * What is directly in a directory and has a name with a prefix. Nothing, if there is no
   * directory.
   */
  List<Entry> list(String directory, String prefix) throws IOException;

  default List<Entry> glob(String pattern) throws IOException {
    return Glob.match(this, pattern);
  }

  /** Whether a directory can be there with nothing in it. */
  default boolean hasDirectories() {
    return true;
  }

  SeekableByteChannel open(String path) throws IOException;

  /** Creates or empties a file, and creates its parents. */
  WritableByteChannel create(String path) throws IOException;

  /** Renames a file, in place of any that is there. */
  void move(String from, String to) throws IOException;

  /** Deletes a file, or a directory and all in it, if it is there. */
  void delete(String path) throws IOException;

  void deleteIfEmpty(String directory) throws IOException;

  default byte[] read(String path) throws IOException {
    try (InputStream in = Channels.newInputStream(open(path))) {
      return in.readAllBytes();
    }
  }

  /** Words a fault for the user; the JDK's own messages are often no more than a path. */
  static String describe(Exception e) {
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + " is not there";
    }
    if (e instanceof AccessDeniedException) {
      return "permission is denied for " + e.getMessage();
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + " is a file, not a directory";
    }
    // A server's message may end in its stack trace.
    return e instanceof EOFException
        ? "the file is cut off"
        : String.valueOf(e.getMessage()).replaceFirst("(?s)\\n\\tat .*", "");
  }
}
