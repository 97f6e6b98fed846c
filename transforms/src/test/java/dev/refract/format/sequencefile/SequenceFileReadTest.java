package dev.refract.format.sequencefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.input.InputFile;
import dev.refract.files.job.LocalReader;
import dev.refract.format.FormatOptions;
import dev.refract.format.sequencefile.Hadoop.Pair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Refract reads what Hadoop writes. */
class SequenceFileReadTest {
  private static final String COMPRESSIONS = "dev.refract.format.sequencefile.Hadoop#compressions";

  private record Sample(Writable writable, String json) {}

  @TempDir Path directory;

  /** One value of each class, from random bits of any width. */
  private static List<Sample> samples(Random random) {
    long n = random.nextLong() >> random.nextInt(64);
    String text = "é✓ ".repeat(random.nextInt(3) * 30);
    byte[] bytes = new byte[random.nextInt(3) * 70];
    random.nextBytes(bytes);
    MD5Hash unknown = MD5Hash.digest(bytes);
    return List.of(
        new Sample(new Text(text), '"' + text + '"'),
        new Sample(new BytesWritable(bytes), base64(bytes)),
        new Sample(new BooleanWritable(n < 0), String.valueOf(n < 0)),
        new Sample(new ByteWritable((byte) n), String.valueOf((byte) n)),
        new Sample(new ShortWritable((short) n), String.valueOf((short) n)),
        new Sample(new IntWritable((int) n), String.valueOf((int) n)),
        new Sample(new LongWritable(n), String.valueOf(n)),
        new Sample(new FloatWritable((byte) n / 4f), String.valueOf((byte) n / 4f)),
        new Sample(new DoubleWritable((short) n / 8d), String.valueOf((short) n / 8d)),
        new Sample(new VIntWritable((int) n), String.valueOf((int) n)),
        new Sample(new VLongWritable(n), String.valueOf(n)),
        new Sample(NullWritable.get(), "null"),
        new Sample(unknown, base64(unknown.getDigest())));
  }

  private static String base64(byte[] bytes) {
    return '"' + Base64.getEncoder().encodeToString(bytes) + '"';
  }

  private FileInput input(byte[] file) throws IOException {
    return FileInput.from(Files.write(directory.resolve("in.seq"), file).toString());
  }

  @ParameterizedTest
  @MethodSource(COMPRESSIONS)
  void readsAndCopiesEveryClassAsKeyAndAsValue(String compression) throws Exception {
    Random random = new Random(1);
    int classes = samples(random).size();
    // Hadoop's bzip2 sets up megabytes of tables for each value.
    int count = compression.contains("BZip2") ? 4 : 60;
    for (int k = 0; k < classes; k++) {
      List<Pair> pairs = new ArrayList<>();
      List<String> expected = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        Sample key = samples(random).get(k);
        Sample value = samples(random).get((k + 1) % classes);
        pairs.add(new Pair(key.writable(), value.writable()));
        expected.add("{\"key\":" + key.json() + ",\"value\":" + value.json() + "}");
      }
      FileInput input = input(Hadoop.write(pairs, compression, 3));
      assertThat(Runs.records(input)).isEqualTo(expected);

      Path copy = directory.resolve("copy.seq");
      Files.write(copy, Runs.format(input, "seq", Hadoop.options(compression)));
      assertThat(Hadoop.read(copy)).isEqualTo(pairs);
    }
  }

  private static List<Pair> numbered(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Pair(new IntWritable(-1 - i), new Text("v" + i)))
        .toList();
  }

  private static List<String> numberedJson(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "{\"key\":" + (-1 - i) + ",\"value\":\"v" + i + "\"}")
        .toList();
  }

  @ParameterizedTest
  @MethodSource(COMPRESSIONS)
  void findsEachRecordOnceWhenSplitAtEveryByte(String compression) throws Exception {
    FileInput input = input(Hadoop.write(numbered(12), compression, 3));
    for (String size : List.of("1", "19", "150")) {
      assertThat(Runs.records(input.withOptions(FormatOptions.NONE.with("split-size", size))))
          .isEqualTo(numberedJson(12));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "none DefaultCodec",
        "record SnappyCodec",
        "block SnappyCodec",
        "block Lz4Codec",
        "block GzipCodec"
      })
  void readsValuesLargerThanACodecsBuffer(String compression) throws Exception {
    byte[] noise = new byte[700_000];
    new Random(2).nextBytes(noise);
    List<Pair> pairs =
        Collections.nCopies(3, new Pair(new IntWritable(1), new BytesWritable(noise)));
    FileInput input = input(Hadoop.write(pairs, compression, 100));
    assertThat(Runs.records(input))
        .isEqualTo(Collections.nCopies(3, "{\"key\":1,\"value\":" + base64(noise) + "}"));

    Path copy = directory.resolve("copy.seq");
    Files.write(copy, Runs.format(input, "seq", Hadoop.options(compression)));
    assertThat(Hadoop.read(copy)).isEqualTo(pairs);
  }

  @Test
  void readsAClassThatIsGoneAsBytes() throws Exception {
    String file = new String(Hadoop.write(numbered(1), "none DefaultCodec", 9), ISO_8859_1);
    FileInput input =
        input(file.replace("\u0019org.apache.hadoop.io.Text", "\tdemo.Gone").getBytes(ISO_8859_1));

    assertThat(Runs.records(input)).containsExactly("{\"key\":-1,\"value\":\"AnYw\"}");
    InputFile found = LocalReader.of(input.spec()).files().get(0);
    assertThat(found.format().describe(found, FormatOptions.NONE).layout())
        .containsEntry("value class", "demo.Gone");
  }

  @Test
  void copiesMetadataAndTextThatIsNotUtf8() throws Exception {
    List<Pair> pairs = List.of(new Pair(new IntWritable(1), new Text(new byte[] {'a', -23})));
    FileInput input = input(Hadoop.write(pairs, "block GzipCodec", 9));
    Path copy =
        Files.write(directory.resolve("copy.seq"), Runs.format(input, "seq", FormatOptions.NONE));

    assertThat(Hadoop.read(copy)).isEqualTo(pairs);
    try (SequenceFile.Reader reader = Hadoop.open(copy)) {
      assertThat(reader.getMetadata().get(new Text("made by"))).isEqualTo(new Text("Hadoop é"));
    }
    assertThatThrownBy(() -> Runs.records(input))
        .hasMessageContaining("record 1, field value: byte 2 of the Text is not valid UTF-8");
  }

  @Test
  void keepsTheSideThatIsNotChosen() throws Exception {
    FileInput input =
        input(
            Hadoop.write(
                List.of(new Pair(NullWritable.get(), new VIntWritable(300))),
                "none DefaultCodec",
                9));
    Path copy = directory.resolve("copy.seq");

    Files.write(copy, Runs.format(input, "seq", FormatOptions.NONE.with("key", "$value")));
    assertThat(Hadoop.read(copy))
        .containsExactly(new Pair(new IntWritable(300), new VIntWritable(300)));
    Files.write(copy, Runs.format(input, "seq", FormatOptions.NONE.with("value", "$")));
    assertThat(Hadoop.read(copy))
        .containsExactly(new Pair(NullWritable.get(), new Text("{\"key\":null,\"value\":300}")));
  }

  @Test
  void aSchemaReachesIntoJsonValues() throws Exception {
    FileInput input =
        input(
            Hadoop.write(
                List.of(new Pair(new IntWritable(7), new Text("{\"a\":{\"b\":2}}"))),
                "none DefaultCodec",
                9));
    assertThat(
            Runs.records(
                input.withSchema(
                    Runs.schema("id Long 'path':'$key'", "b Integer 'path':'$.value.a.b'"))))
        .containsExactly("{\"id\":7,\"b\":2}");
  }

  @Test
  void isKnownByItsFirstBytes() throws Exception {
    Path file =
        Files.write(
            directory.resolve("part-r-00000"), Hadoop.write(numbered(2), "none DefaultCodec", 9));
    assertThat(Runs.records(FileInput.from(file.toString()))).isEqualTo(numberedJson(2));
  }

  @Test
  void refusesFilesOfDifferentClasses() throws Exception {
    Files.write(directory.resolve("a.seq"), Hadoop.write(numbered(1), "none DefaultCodec", 9));
    Files.write(
        directory.resolve("b.seq"),
        Hadoop.write(List.of(new Pair(new Text(), new Text())), "none DefaultCodec", 9));
    assertThatThrownBy(() -> Runs.records(FileInput.from(directory.toString())))
        .hasMessageContainingAll(
            "b.seq holds org.apache.hadoop.io.Text keys",
            "a.seq holds org.apache.hadoop.io.IntWritable keys");
  }
}
