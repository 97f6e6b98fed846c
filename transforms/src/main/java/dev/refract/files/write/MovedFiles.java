package dev.refract.files.write;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds landed files under a new path. A move keeps a file's size, time and content, and leaves the
 * old path without it. A file in another {@code name=value} directory gives other records, so it is
 * new.
 */
final class MovedFiles {
  private record Key(long bytes, long modified, List<String> partition, String checksum) {
    static Key of(String path, long bytes, long modified, String checksum) {
      List<String> levels =
          Stream.of(FileNames.parent(path).split("/")).filter(name -> name.contains("=")).toList();
      return new Key(bytes, modified, levels, checksum);
    }
  }

  private final Collection<LandedFile> landed;
  private final long[] times;
  private @Nullable Map<Key, Deque<LandedFile>> candidates;

  MovedFiles(Collection<LandedFile> landed) {
    this.landed = landed;
    times = landed.stream().mapToLong(LandedFile::modified).sorted().toArray();
  }

  /**
   * The landed file that seems to have become this one; with no checksum, that is not certain. Each
   * is given once, since a file moves to one place.
   */
  Optional<LandedFile> originOf(Storage.Entry file) throws IOException {
    // An object store gives a moved file a new time.
    if (Arrays.binarySearch(times, file.modifiedMillis()) < 0
        || !Storage.of(file.path()).hasDirectories()) {
      return Optional.empty();
    }
    Optional<LandedFile> found =
        FileNames.hasScheme(file.path()) ? Optional.empty() : take(file, LandedFile.checksum(file));
    return found.isPresent() ? found : take(file, "");
  }

  private Optional<LandedFile> take(Storage.Entry file, String checksum) throws IOException {
    if (candidates == null) {
      candidates =
          landed.stream().collect(groupingBy(MovedFiles::keyOf, toCollection(ArrayDeque::new)));
    }
    Deque<LandedFile> alike =
        candidates.get(Key.of(file.path(), file.size(), file.modifiedMillis(), checksum));
    while (alike != null && !alike.isEmpty()) {
      LandedFile earlier = alike.remove();
      Optional<Storage.Entry> there = Storage.of(earlier.path()).stat(earlier.path());
      if (there.isEmpty() || !earlier.isSameAs(there.get())) {
        return Optional.of(earlier);
      }
    }
    return Optional.empty();
  }

  private static Key keyOf(LandedFile file) {
    return Key.of(file.path(), file.bytes(), file.modified(), file.crc32c());
  }
}
