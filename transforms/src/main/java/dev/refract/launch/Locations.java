package dev.refract.launch;

import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Resources;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;

/** Small files by their path, on any file system that the transforms can use. */
public final class Locations {
  private Locations() {}

  /** Opens a file, or the resource {@code classpath:NAME}. */
  public static InputStream open(String location) throws IOException {
    return Resources.open(location);
  }

  /** Writes a file, which appears whole and in place of any that is there. */
  public static void write(String location, byte[] content) throws IOException {
    Storage storage = Storage.of(location);
    String path = storage.resolve(location);
    String temporary =
        FileNames.child(
            FileNames.parent(path), "." + FileNames.name(path) + "." + Staging.uniqueName());
    try (OutputStream out = Channels.newOutputStream(storage.create(temporary))) {
      out.write(content);
    }
    storage.move(temporary, path);
  }

  /** Whether the path names its file system, as in {@code hdfs://}. */
  public static boolean hasScheme(String path) {
    return FileNames.hasScheme(path);
  }

  /** Describes a file system's fault for a user. */
  public static String describe(Exception fault) {
    return Storage.describe(fault);
  }
}
