package dev.refract.files.storage;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How a whole text file is compressed. In each, members laid end to end make a valid file. */
public enum Compression {
  NONE("", ""),
  GZIP(".gz", "1f8b08"),
  BZIP2(".bz2", "425a68"),
  ZSTD(".zst", "28b52ffd");

  private static final int BUFFER = 1 << 16;

  private final String extension;
  private final String magic;

  Compression(String extension, String magic) {
    this.extension = extension;
    this.magic = magic;
  }

  public static Compression ofFileName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return find(compression -> lower.endsWith(compression.extension));
  }

  public static Compression ofContent(byte[] head) {
    String hex = HexFormat.of().formatHex(head);
    return find(compression -> hex.startsWith(compression.magic));
  }

  private static Compression find(Predicate<Compression> test) {
    return Stream.of(GZIP, BZIP2, ZSTD).filter(test).findFirst().orElse(NONE);
  }

  /** The extension with its dot; empty for none. */
  public String extension() {
    return extension;
  }

  /** A file name without this compression's extension, which it must have. */
  public String strip(String name) {
    return name.substring(0, name.length() - extension.length());
  }

  /**
   * Reads every member. The JDK's gzip is not used, as it takes a cut in a later header for the
   * end.
   */
  public InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(new BufferedInputStream(in, BUFFER))
              .setDecompressConcatenated(true)
              .get();
      case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(in, BUFFER), true);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in);
    };
  }

  /** Writes one member, which ends when the stream is closed. */
  public OutputStream compress(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new QuickGzip(out);
      case BZIP2 -> new BZip2CompressorOutputStream(new BufferedOutputStream(out, BUFFER));
      case ZSTD -> new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
    };
  }

  /** Level 4 takes half the time of the usual 6, for files that are 5 to 8% larger. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER);
      def.setLevel(4);
    }
  }
}
