package dev.refract.benchmarks.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;

/** What one core checks: whole files, or the lines of one file between two offsets. */
record FileRange(List<Path> files, long start, long end) {
  static FileRange whole(List<Path> files) {
    return new FileRange(files, 0, Long.MAX_VALUE);
  }

  /** Cuts a file of lines into ranges of about this size. */
  static List<FileRange> cut(Path file, long size) throws IOException {
    List<FileRange> ranges = new ArrayList<>();
    try (RandomAccessFile lines = new RandomAccessFile(file.toFile(), "r")) {
      long start = 0;
      while (start < lines.length()) {
        lines.seek(start + size);
        lines.readLine();
        ranges.add(new FileRange(List.of(file), start, lines.getFilePointer()));
        start = lines.getFilePointer();
      }
    }
    return ranges;
  }

  Path file() {
    return files.get(0);
  }

  InputStream open() throws IOException {
    InputStream in = Files.newInputStream(file());
    in.skipNBytes(start);
    return BoundedInputStream.builder().setInputStream(in).setMaxCount(end - start).get();
  }
}
