package dev.refract.files.storage;

import static java.util.Objects.requireNonNull;

import dev.refract.schemas.ConfigurationException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * This machine's disks, by way of the JDK: Beam's version has no atomic rename and no directories.
 */
enum LocalStorage implements Storage {
  INSTANCE;

  static boolean holds(String path) {
    return path.startsWith("file:/") || !FileNames.hasScheme(path);
  }

  private static Path toPath(String path) {
    try {
      return Path.of(FileNames.withoutFileScheme(path));
    } catch (java.nio.file.InvalidPathException e) {
      throw new ConfigurationException(
          "the path " + path + " cannot be spelt in this locale; set LC_ALL=C.UTF-8", e);
    }
  }

  @Override
  public String resolve(String path) throws IOException {
    Path file = toPath(path).toAbsolutePath();
    if (!Files.exists(file)) {
      return file.toString();
    }
    if (!Files.isRegularFile(file) && !Files.isDirectory(file)) {
      throw new ConfigurationException(
          path
              + " is a device or a pipe, which cannot be replaced; name a file, or write to standard output");
    }
    return file.toRealPath().toString();
  }

  @Override
  public Optional<Entry> stat(String path) throws IOException {
    return stat(toPath(path));
  }

  private static Optional<Entry> stat(Path path) throws IOException {
    try {
      BasicFileAttributes about = Files.readAttributes(path, BasicFileAttributes.class);
      return Optional.of(
          new Entry(
              path.toString(),
              about.isDirectory(),
              about.size(),
              about.lastModifiedTime().toMillis()));
    } catch (NoSuchFileException e) {
      // A link to nowhere is still in the way of output, and still missing from input.
      return Files.isSymbolicLink(path)
          ? Optional.of(new Entry(path.toString(), false, 0, 0))
          : Optional.empty();
    }
  }

  @Override
  public List<Entry> list(String directory, String prefix) throws IOException {
    return list(toPath(directory), child -> child.getFileName().toString().startsWith(prefix));
  }

  private static List<Entry> list(Path directory, DirectoryStream.Filter<Path> filter)
      throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(directory, filter)) {
      for (Path child : children) {
        stat(child).ifPresent(entries::add);
      }
    } catch (NoSuchFileException | java.nio.file.NotDirectoryException e) {
      return List.of();
    }
    return entries;
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    return FileChannel.open(toPath(path));
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    Path file = toPath(path).toAbsolutePath();
    Path parent = requireNonNull(file.getParent());
    if (!Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    return FileChannel.open(
        file,
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.WRITE);
  }

  @Override
  public void move(String from, String to) throws IOException {
    // A private file stays private when it is replaced.
    PosixFileAttributeView old =
        Files.getFileAttributeView(toPath(to), PosixFileAttributeView.class);
    if (old != null && Files.exists(toPath(to))) {
      Files.setPosixFilePermissions(toPath(from), old.readAttributes().permissions());
    }
    Files.move(toPath(from), toPath(to), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void delete(String path) throws IOException {
    Path file = toPath(path);
    while (true) {
      if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
        for (Entry child : list(path, "")) {
          delete(child.path());
        }
      }
      try {
        Files.deleteIfExists(file);
        return;
      } catch (DirectoryNotEmptyException e) {
        // A run that is losing a race added a file meanwhile.
      }
    }
  }

  @Override
  public void deleteIfEmpty(String directory) throws IOException {
    try {
      Files.deleteIfExists(toPath(directory));
    } catch (DirectoryNotEmptyException e) {
      // Then it stays.
    }
  }
}
