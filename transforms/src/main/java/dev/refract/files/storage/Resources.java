package dev.refract.files.storage;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;

/** Opens the small files that configure a run. */
public final class Resources {
  private static final String CLASSPATH = "classpath:";

  private Resources() {}

  /** Opens a file on any file system, or the resource {@code classpath:NAME}. */
  public static InputStream open(String location) throws IOException {
    if (!location.startsWith(CLASSPATH)) {
      return FileNames.hasScheme(location)
          ? Channels.newInputStream(Storage.of(location).open(location))
          : new FileInputStream(location);
    }
    InputStream in =
        Thread.currentThread()
            .getContextClassLoader()
            .getResourceAsStream(location.substring(CLASSPATH.length()).replaceFirst("^/", ""));
    if (in == null) {
      throw new IOException("no jar on the class path has that resource");
    }
    return in;
  }
}
