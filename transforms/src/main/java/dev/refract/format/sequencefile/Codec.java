package dev.refract.format.sequencefile;

import dev.refract.codec.Compressor;
import dev.refract.codec.StreamCompressor;
import java.util.Optional;
import java.util.stream.Stream;

/** Hadoop's codecs. */
enum Codec {
  DEFAULT("deflate", "DefaultCodec"),
  DEFLATE("deflate", "DeflateCodec"),
  GZIP("gzip", "GzipCodec"),
  BZIP2("bzip2", "BZip2Codec"),
  SNAPPY("snappy", "SnappyCodec"),
  LZ4("lz4", "Lz4Codec"),
  ZSTD("zstd", "ZStandardCodec");

  static final String NAMES = "deflate, gzip, bzip2, snappy, lz4, zstd";

  private final String shortName;
  private final String simpleName;

  Codec(String shortName, String simpleName) {
    this.shortName = shortName;
    this.simpleName = simpleName;
  }

  static Optional<Codec> ofClass(String className) {
    return Stream.of(values()).filter(codec -> codec.className().equals(className)).findFirst();
  }

  /** What a user means by a short name, or a class name with or without its package. */
  static Optional<Codec> named(String name) {
    return Stream.of(values())
        .filter(
            codec ->
                Stream.of(codec.shortName, codec.simpleName, codec.className())
                    .anyMatch(name::equalsIgnoreCase))
        .findFirst();
  }

  String shortName() {
    return shortName;
  }

  String className() {
    return "org.apache.hadoop.io.compress." + simpleName;
  }

  Compressor open() {
    return switch (this) {
      case DEFAULT, DEFLATE -> new StreamCompressor.Deflate(false);
      case GZIP -> new StreamCompressor.Gzip();
      case BZIP2 -> new StreamCompressor.Bzip2();
      case ZSTD -> new StreamCompressor.Zstandard();
      case SNAPPY -> new ChunkCompressor.SnappyChunks();
      case LZ4 -> new ChunkCompressor.Lz4Chunks();
    };
  }
}
