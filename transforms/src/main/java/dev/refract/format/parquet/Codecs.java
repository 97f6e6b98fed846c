package dev.refract.format.parquet;

import dev.refract.codec.Compression;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.RecordSchema;
import java.util.Locale;
import java.util.Optional;
import org.apache.parquet.format.CompressionCodec;

/** Pairs Parquet's names for codecs with Refract's. */
final class Codecs {
  private Codecs() {}

  static String name(CompressionCodec codec) {
    return find(codec).map(Compression::label).orElse(codec.name().toLowerCase(Locale.ROOT));
  }

  static Optional<Compression> find(CompressionCodec codec) {
    return Compression.Container.PARQUET.stored(codec.name());
  }

  /** The codec that was asked for, else the input's, else Snappy. */
  static CompressionCodec choose(RecordSchema schema, FormatOptions options) {
    return switch (options.get(ParquetFormat.CODEC).orElse(schema.setting(RecordSchema.CODEC))) {
      case "none" -> CompressionCodec.UNCOMPRESSED;
      case "gzip", "deflate" -> CompressionCodec.GZIP;
      case "zstd" -> CompressionCodec.ZSTD;
      default -> CompressionCodec.SNAPPY;
    };
  }
}
