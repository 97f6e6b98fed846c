package dev.refract.format.sequencefile;

import static dev.refract.codec.Compression.Container.HADOOP;

import dev.refract.codec.Compression;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.FragmentWriter;
import dev.refract.format.RecordEncoder;
import dev.refract.schemas.RecordSchema;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes pairs. Every fragment of a run starts with the same sync, so joined fragments make a file
 * that can be split.
 *
 * @param key the key's path, or null to keep the input's key as it is; likewise the value
 */
record SequenceFileFormatter(
    RecordSchema schema, @Nullable String key, @Nullable String value, Header fileHeader)
    implements DataFormatter {

  static SequenceFileFormatter of(RecordSchema schema, FormatOptions options, long seed) {
    String key = options.get(SequenceFileFormat.KEY).orElse(null);
    String value = options.get(SequenceFileFormat.VALUE).orElse(null);
    Optional<Compression> codec =
        options.get(SequenceFileFormat.CODEC).map(name -> codecNamed(name, options));
    boolean hasCodec = codec.isPresent() && codec.get() != Compression.NONE;
    CompressionType type =
        options
            .get(SequenceFileFormat.COMPRESSION_TYPE)
            .map(name -> CompressionType.valueOf(name.toUpperCase(Locale.ROOT)))
            .orElse(hasCodec ? CompressionType.BLOCK : CompressionType.NONE);
    String codecClass = "";
    if (type != CompressionType.NONE) {
      if (codec.isPresent() && !hasCodec) {
        throw options.mistake(
            "codec", "one of " + HADOOP.labels() + " for --compression-type " + type);
      }
      codecClass = codec.orElse(Compression.ZLIB).nameIn(HADOOP);
    }
    Header header =
        new Header(
            new PairEncoder(schema, key, value).classes(),
            type,
            codecClass,
            key == null && value == null ? PairClasses.metadataOf(schema) : Map.of(),
            Header.syncFor(seed));
    return new SequenceFileFormatter(schema, key, value, header);
  }

  private static Compression codecNamed(String name, FormatOptions options) {
    if (name.equalsIgnoreCase("none")) {
      return Compression.NONE;
    }
    return HADOOP
        .named(name)
        .orElseThrow(
            () -> options.mistake("codec", "one of " + HADOOP.labels() + ", or its Hadoop class"));
  }

  @Override
  public RecordEncoder createEncoder() {
    return new PairEncoder(schema, key, value);
  }

  @Override
  public FragmentWriter openFragment(OutputStream out) {
    Optional<Compression> codec = fileHeader.codec();
    return fileHeader.compressionType() == CompressionType.BLOCK
        ? new BlockWriter(out, fileHeader.sync(), codec.orElseThrow())
        : new RecordWriter(out, fileHeader.sync(), codec.map(Compression::open).orElse(null));
  }

  @Override
  public byte[] header() {
    return fileHeader.toBytes();
  }
}
