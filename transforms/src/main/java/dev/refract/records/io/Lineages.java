package dev.refract.records.io;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Storage;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.metrics.Lineage;

/** Tells the runner which files are read and written. Beam's own local file system says nothing. */
final class Lineages {
  private Lineages() {}

  static void addSource(String path) {
    add(path, Lineage.getSources(), FileSystems::reportSourceLineage);
  }

  static void addSink(String path) {
    add(path, Lineage.getSinks(), FileSystems::reportSinkLineage);
  }

  private static void add(String path, Lineage lineage, Consumer<ResourceId> beam) {
    if (Storage.isBeams(path)) {
      beam.accept(FileSystems.matchNewResource(path, path.endsWith("/")));
    } else if (FileNames.hasScheme(path)) {
      String[] parts = path.split(":/+", 2);
      lineage.add(parts[0], List.of(parts[1]), "/");
    } else {
      lineage.add("filesystem", List.of("localhost", path), "/");
    }
  }
}
