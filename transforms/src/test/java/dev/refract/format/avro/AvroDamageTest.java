package dev.refract.format.avro;

import static dev.refract.format.avro.AvroFiles.input;
import static dev.refract.format.avro.AvroFiles.record;
import static dev.refract.format.avro.AvroFiles.records;
import static dev.refract.format.avro.AvroFiles.schema;
import static dev.refract.format.avro.AvroFiles.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.codec.Compression;
import dev.refract.codec.Compressor;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroDamageTest {
  private static final Schema TEXT = schema("n 'int'", "s ['null','string']");
  private static final byte[] SYNC = "sixteen bytes ok".getBytes(UTF_8);

  @TempDir Path directory;

  private Path file() {
    return directory.resolve("in.avro");
  }

  private static byte[] longs(long... values) {
    ByteBuilder bytes = new ByteBuilder();
    LongStream.of(values).forEach(bytes::appendVarint);
    return bytes.toByteArray();
  }

  /** Writes a file of one block, and returns the block's offset. */
  private long block(Schema schema, String codec, long records, long size, byte[] data)
      throws IOException {
    ByteBuilder bytes = new ByteBuilder();
    long offset =
        bytes.append(Files.readAllBytes(write(file(), schema, codec, List.of()))).length();
    Files.write(file(), bytes.append(longs(records, size)).append(data).append(SYNC).toByteArray());
    return offset;
  }

  private long block(Schema schema, long records, byte[] data) throws IOException {
    return block(schema, "null", records, data.length, data);
  }

  /** Bad records are ignored here, so only damage fails; and copying must notice it too. */
  private void assertBroken(FileInput input, String... phrases) {
    FileInput lenient = input.withErrorPolicy(ErrorPolicy.IGNORE);
    assertThatThrownBy(() -> records(lenient))
        .isInstanceOf(FailedRunException.class)
        .hasMessageContaining("in.avro, offset ")
        .hasMessageContainingAll(phrases);
    assertThatThrownBy(() -> AvroFiles.toAvro(lenient)).hasMessageContainingAll(phrases);
  }

  private void assertBroken(String... phrases) {
    assertBroken(input(file()), phrases);
  }

  private byte[] threeBlocks(String codec) throws IOException {
    List<GenericRecord> rows = IntStream.range(0, 9).mapToObj(i -> record(TEXT, i, "x")).toList();
    return Files.readAllBytes(write(file(), TEXT, codec, rows));
  }

  private static FileInput split(FileInput input, int size) {
    return input.withOptions(FormatOptions.NONE.with("split-size", "" + size));
  }

  @Test
  void aCutAnywhereButBetweenBlocksFails() throws IOException {
    byte[] whole = threeBlocks("deflate");
    for (int length = 1; length < whole.length; length++) {
      Files.write(file(), Arrays.copyOf(whole, length));
      if (!new String(whole, 0, length, ISO_8859_1).endsWith("sixteen bytes ok")) {
        assertBroken("cut off");
        assertBroken(split(input(file()), 50), "cut off");
      }
    }
  }

  @Test
  void aWrongSyncMarkerFailsAtEverySplitSize() throws IOException {
    byte[] bytes = threeBlocks("null");
    String text = new String(bytes, ISO_8859_1);
    int second = text.indexOf("sixteen", text.indexOf("sixteen") + 1);
    bytes[second + 3]++;
    Files.write(file(), bytes);
    for (int size = 5; size < bytes.length + 5; size += 5) {
      assertBroken(split(input(file()), size), "offset " + second + ":", "sync marker");
    }
  }

  @Test
  void aSyncMarkerInsideDataIsNeverTakenForABlock() throws IOException {
    write(file(), TEXT, 1, "sixteen bytes ok\2\4\2\0sixteen bytes ok");
    assertThat(records(input(file()))).hasSize(1);
    assertBroken(split(input(file()), 10), "sync marker as data");
  }

  @ParameterizedTest
  @CsvSource({
    "1,9223372036854775807,claims 9223372036854775807 bytes",
    "1,2000000000,claims 2000000000 bytes",
    "1,-5,-5 bytes",
    "-1,2,-1 records",
    "9000000000,2,9000000000 records",
    "2,2,ends inside a record",
    "0,2,2 bytes follow"
  })
  void aBlocksCountsAreChecked(long records, long size, String phrase) throws IOException {
    long offset = block(TEXT, "null", records, size, longs(1, 0));
    assertBroken("offset " + offset + ":", phrase);
  }

  @Test
  void lengthsInsideARecordAreChecked() throws IOException {
    block(TEXT, 1, longs(1, 1, Integer.MAX_VALUE));
    assertBroken("claims 2147483647 bytes");
    block(TEXT, 1, longs(1, 1, -3));
    assertBroken("claims -3 bytes");
    block(TEXT, 1, longs(1, 2));
    assertBroken("the index 2");
    block(TEXT, 1, longs(1L << 40, 0));
    assertBroken("more than 32 bits");
    Schema nulls = schema("a {'type':'array','items':'null'}");
    block(nulls, 1, longs(1L << 60, 0));
    assertBroken("claims 1152921504606846976 items");
    block(nulls, 1, longs(900_000, 900_000, 900_000, 0));
    assertBroken("values of no bytes");
  }

  @Test
  void lengthsInTheHeaderAreChecked() throws IOException {
    for (byte[] rest : List.of(longs(1, Integer.MAX_VALUE), longs(1, -1), longs(1L << 50))) {
      Files.write(file(), new ByteBuilder().append(AvroFormat.MAGIC).append(rest).toByteArray());
      assertBroken("the header is damaged");
    }
  }

  @Test
  void whatIsNoAvroSaysSo() throws IOException {
    Files.writeString(file(), "");
    assertBroken("the file is empty");
    Files.writeString(file(), "{\"a\":1}");
    assertBroken("expected an Avro file", "--from");
    String whole = new String(threeBlocks("snappy"), ISO_8859_1);
    Files.writeString(file(), whole.replace("snappy", "brotli"), ISO_8859_1);
    assertBroken("the codec is \"brotli\"");
    Files.writeString(file(), whole.replace("\"int\"", "\"tin\""), ISO_8859_1);
    assertBroken("schema is not valid", "tin");
  }

  @ParameterizedTest
  @ValueSource(strings = {"deflate", "snappy", "zstandard"})
  void aBlockThatUnpacksPastTheLimitIsRefused(String name) throws IOException {
    ByteBuilder zeros = new ByteBuilder(66 << 20);
    zeros.setLength(66 << 20);
    ByteBuilder compressed = new ByteBuilder();
    try (Compressor codec = Compression.Container.AVRO.named(name).get().open()) {
      codec.compress(zeros.array(), 0, zeros.length(), compressed);
    }
    byte[] packed = compressed.toByteArray();
    block(TEXT, name, 1, packed.length, packed);
    assertBroken("limit of 64 MiB", "--max-record-size");
  }

  @Test
  void snappysChecksumIsChecked() throws IOException {
    byte[] bytes = threeBlocks("snappy");
    bytes[bytes.length - SYNC.length - 1]++;
    Files.write(file(), bytes);
    assertBroken("checksum");
  }

  @Test
  void aRecordThatIsNestedTooDeepSparesItsNeighbours() throws IOException {
    Schema list = schema("next ['null','R']");
    String deepest = "{'next':".repeat(Limits.NESTING) + "null" + "}".repeat(Limits.NESTING);
    for (int depth : new int[] {Limits.NESTING + 1, 100_000}) {
      block(
          list,
          3,
          longs(LongStream.of(Limits.NESTING, depth, 1).flatMap(AvroDamageTest::chain).toArray()));
      FileInput lenient = input(file()).withErrorPolicy(ErrorPolicy.IGNORE);
      assertThatThrownBy(() -> records(input(file())))
          .hasMessageContainingAll("record 2", "limit of 500");
      assertThat(records(lenient)).containsExactly(deepest, "{'next':null}");
    }
    block(list, 1, longs(chain(2_000_000).toArray()));
    assertBroken("limit of 500");
  }

  private static LongStream chain(long depth) {
    return LongStream.rangeClosed(1, depth).map(i -> i < depth ? 1 : 0);
  }

  @Test
  void theEndOfADeepRecordIsFoundThroughArraysAndMaps() throws IOException {
    Schema tree = schema("kids {'type':'array','items':{'type':'map','values':'R'}}", "n 'long'");
    // Down through two maps, the first empty, and a key of no letters; then up, ending each.
    LongStream down = LongStream.range(0, 300).flatMap(level -> LongStream.of(2, 0, 1, 0));
    LongStream up = LongStream.range(0, 300).flatMap(level -> LongStream.of(0, 0, level));
    block(
        tree,
        2,
        longs(
            Stream.of(down, LongStream.of(0, 5), up, LongStream.of(0, 7))
                .flatMapToLong(part -> part)
                .toArray()));
    FileInput lenient = input(file()).withErrorPolicy(ErrorPolicy.IGNORE);
    assertThat(records(lenient)).containsExactly("{'kids':[],'n':7}");
    assertThat(AvroFiles.read(AvroFiles.toAvro(lenient)).texts()).hasSize(1);
  }

  @Test
  void aStringThatIsNotUtf8IsABadRecordAndSparesItsNeighbours() throws IOException {
    block(TEXT, 3, new byte[] {2, 0, 4, 2, 2, (byte) 0xE9, 6, 0});
    FileInput input = input(file());
    assertThatThrownBy(() -> AvroFiles.toAvro(input))
        .hasMessageContainingAll("in.avro, record 2, field s", "not valid UTF-8");
    assertThat(AvroFiles.read(AvroFiles.toAvro(input.withErrorPolicy(ErrorPolicy.IGNORE))).texts())
        .containsExactly("{'n': 1, 's': null}", "{'n': 3, 's': null}");
    assertThat(AvroFiles.read(AvroFiles.toAvro(input.withBadFieldsAsNull())).texts())
        .contains("{'n': 2, 's': null}")
        .hasSize(3);
    assertThat(records(input.withSchema(AvroFiles.avsc("s ['null','bytes']"))))
        .contains("{'s':'6Q=='}");
  }

  @Test
  void aRecordPastTheLimitIsRejectedAlone() throws IOException {
    write(file(), TEXT, "null", List.of(record(TEXT, 1, "x".repeat(99)), record(TEXT, 2, "x")));
    FileInput input = input(file()).withOptions(FormatOptions.NONE.with("max-record-size", "50"));
    assertThatThrownBy(() -> records(input)).hasMessageContaining("limit of 50 bytes");
    assertThat(records(input.withErrorPolicy(ErrorPolicy.IGNORE)))
        .containsExactly("{'n':2,'s':'x'}");
  }
}
