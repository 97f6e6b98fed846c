package dev.refract.pipelines;

import dev.refract.format.Formats;
import dev.refract.schemas.ConfigurationException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.FileStagingOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.construction.resources.PipelineResources;

/**
 * What {@code --classpath} names. Until it is closed it is the thread's class loader, through which
 * formats, classes and resources are found.
 */
final class UserJars extends URLClassLoader {
  private final List<String> entries = new ArrayList<>();

  private UserJars() {
    super(new URL[0], Thread.currentThread().getContextClassLoader());
  }

  /** Takes lists of jars, directories and {@code dir/*}, as Java's own class path does. */
  static UserJars install(List<String> classpaths) throws IOException {
    UserJars jars = new UserJars();
    Thread.currentThread().setContextClassLoader(jars);
    try {
      for (String classpath : classpaths) {
        for (String entry : classpath.split(File.pathSeparator, -1)) {
          for (Path path : expand(entry)) {
            jars.add(path);
          }
        }
      }
      checkFormats();
      return jars;
    } catch (IOException | RuntimeException e) {
      jars.close();
      throw e;
    }
  }

  private static List<Path> expand(String entry) throws IOException {
    boolean allJars = entry.equals("*") || entry.endsWith("/*");
    Path path = Path.of(allJars ? entry.substring(0, entry.length() - 1) : entry);
    if (!Files.exists(path)) {
      throw new ConfigurationException("--classpath names " + entry + ", which is not there");
    }
    if (!allJars) {
      return entry.isEmpty() ? List.of() : List.of(path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().matches("(?is).*\\.jar")).sorted().toList();
    }
  }

  private void add(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      try {
        new JarFile(path.toFile()).close();
      } catch (IOException e) {
        throw new ConfigurationException(
            "--classpath names " + path + ", which cannot be read as a jar: " + e.getMessage(), e);
      }
    }
    addURL(path.toUri().toURL());
    entries.add(path.toAbsolutePath().toString());
  }

  private static void checkFormats() {
    try {
      Formats.all();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new ConfigurationException(
          "a format on --classpath cannot be loaded (" + e + "); add all that it needs", e);
    }
  }

  /** Adds the installed jars, if any, to the files that a cluster's runner sends to workers. */
  static void stage(PipelineOptions options) {
    if (Thread.currentThread().getContextClassLoader() instanceof UserJars jars) {
      FileStagingOptions staging = options.as(FileStagingOptions.class);
      Set<String> files =
          new LinkedHashSet<>(
              staging.getFilesToStage() != null
                  ? staging.getFilesToStage()
                  : PipelineResources.detectClassPathResourcesToStage(jars.getParent(), options));
      files.addAll(jars.entries);
      staging.setFilesToStage(new ArrayList<>(files));
    }
  }

  @Override
  public void close() throws IOException {
    Thread.currentThread().setContextClassLoader(getParent());
    super.close();
  }
}
