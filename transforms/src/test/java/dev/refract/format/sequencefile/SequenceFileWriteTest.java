package dev.refract.format.sequencefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.refract.Runs;
import dev.refract.files.ConvertFiles;
import dev.refract.files.ErrorPolicy;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.format.FormatOptions;
import dev.refract.format.sequencefile.Hadoop.Pair;
import dev.refract.schemas.ConfigurationException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop reads what Refract writes. */
class SequenceFileWriteTest {
  private static final String COMPRESSIONS = "dev.refract.format.sequencefile.Hadoop#compressions";

  private record Sample(String type, String json, Writable writable) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("String", "\"a\\né\"", new Text("a\né")),
          new Sample("Character", "\"✓\"", new Text("✓")),
          new Sample("Short", "-300", new IntWritable(-300)),
          new Sample("Integer", "\"12\"", new IntWritable(12)),
          new Sample("Long", "9007199254740993", new LongWritable(9007199254740993L)),
          new Sample("Float", "-0.1", new FloatWritable(-0.1f)),
          new Sample("Double", "1e300", new DoubleWritable(1e300)),
          new Sample("Boolean", "true", new BooleanWritable(true)),
          new Sample("Bytes", "\"AP8=\"", new BytesWritable(new byte[] {0, -1})),
          new Sample("Decimal", "12.10", new Text("12.10")),
          new Sample("Date", "\"31/12/2023\"", new Text("31/12/2023")),
          new Sample("Json", "{ \"a\": [1] }", new Text("{\"a\":[1]}")));

  @TempDir Path directory;

  private FileInput json(String text) throws IOException {
    return FileInput.from(Files.writeString(directory.resolve("in.jsonl"), text).toString());
  }

  private Path write(FileInput input, FormatOptions options) throws IOException {
    return Files.write(directory.resolve("out.seq"), Runs.format(input, "seq", options));
  }

  private static FormatOptions pair(String key, String value) {
    return FormatOptions.NONE.with("key", key).with("value", value);
  }

  @ParameterizedTest
  @MethodSource(COMPRESSIONS)
  void writesEveryTypeAsKeyAndAsValue(String compression) throws IOException {
    for (int i = 0; i < SAMPLES.size(); i++) {
      Sample key = SAMPLES.get(i);
      Sample value = SAMPLES.get((i + 1) % SAMPLES.size());
      FileInput input =
          json(("{\"k\":" + key.json() + ",\"v\":" + value.json() + "}\n").repeat(2))
              .withSchema(Runs.schema("k " + key.type(), "v " + value.type()));
      assertThat(
              Hadoop.read(
                  write(input, Hadoop.options(compression).with("key", "$k").with("value", "v"))))
          .isEqualTo(Collections.nCopies(2, new Pair(key.writable(), value.writable())));
    }
  }

  private static String numberedJson(int count, int width) {
    return IntStream.range(0, count)
        .mapToObj(i -> "{\"k\":" + i + ",\"v\":\"" + textOf(i, width) + "\"}\n")
        .collect(Collectors.joining());
  }

  private static String textOf(int i, int width) {
    return new BigInteger(width * 4, new Random(i)).toString(16);
  }

  private static List<Pair> numbered(int count, int width) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Pair(new LongWritable(i), new Text(textOf(i, width))))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"none DefaultCodec", "record Lz4Codec", "block SnappyCodec"})
  void hadoopSplitsALargeFile(String compression) throws IOException {
    Path file =
        write(
            json(numberedJson(16_000, 200)),
            Hadoop.options(compression).with("key", "k").with("value", "v"));
    List<Pair> pairs = new ArrayList<>();
    long step = Files.size(file) / 3 + 1;
    for (long start = 0; start < Files.size(file); start += step) {
      List<Pair> split = Hadoop.read(file, start, start + step);
      assertThat(split).isNotEmpty();
      pairs.addAll(split);
    }
    assertThat(pairs).isEqualTo(numbered(16_000, 200));
  }

  @ParameterizedTest
  @MethodSource(COMPRESSIONS)
  void manyWorkersMakeOneFileThatHadoopSplitsAnywhere(String compression) throws IOException {
    Path file = directory.resolve("one.seq");
    Runs.convert(
        json(numberedJson(8, 4))
            .withSchema(Runs.schema("k Long", "v String"))
            .withOptions(FormatOptions.NONE.with("split-size", "50")),
        FileOutput.to(file.toString())
            .withOptions(Hadoop.options(compression).with("key", "k").with("value", "v")));

    Set<Integer> firstSplitSizes = new HashSet<>();
    long size = Files.size(file);
    for (long cut = 0; cut <= size; cut += compression.contains("Default") ? 1 : 41) {
      List<Pair> pairs = Hadoop.read(file, 0, cut);
      firstSplitSizes.add(pairs.size());
      pairs.addAll(Hadoop.read(file, cut, size));
      assertThat(pairs).as("cut at %d", cut).isEqualTo(numbered(8, 4));
    }
    assertThat(firstSplitSizes).hasSizeGreaterThan(2);
  }

  @ParameterizedTest
  @CsvSource({
    "deflate,DefaultCodec",
    "GZIP,GzipCodec",
    "bzip2,BZip2Codec",
    "snappy,SnappyCodec",
    "lz4,Lz4Codec"
  })
  void aCodecAloneMeansBlocks(String codec, String className) throws IOException {
    try (SequenceFile.Reader reader =
        Hadoop.open(write(json(numberedJson(1, 4)), pair("k", "v").with("codec", codec)))) {
      assertThat(reader.getCompressionType()).isEqualTo(SequenceFile.CompressionType.BLOCK);
      assertThat(reader.getCompressionCodec().getClass().getSimpleName()).isEqualTo(className);
    }
  }

  /** Hadoop's zstd needs a native library, so the frame is checked with zstd itself. */
  @Test
  void writesPlainZstdFrames() throws IOException {
    FormatOptions options = pair("k", "v").with("codec", "zstd");
    FileInput input = json("{\"k\":1,\"v\":\"hello\"}");
    String file =
        Files.readString(write(input, options.with("compression-type", "record")), ISO_8859_1);
    byte[] frame = file.substring(file.lastIndexOf("(µ/ý")).getBytes(ISO_8859_1);

    assertThat(file).contains("org.apache.hadoop.io.compress.ZStandardCodec");
    try (InputStream in = new ZstdInputStream(new ByteArrayInputStream(frame))) {
      assertThat(in.readAllBytes()).isEqualTo(Hadoop.bytesOf(new Text("hello")));
    }
    assertThat(Runs.records(FileInput.from(write(input, options).toString())))
        .containsExactly("{\"key\":1,\"value\":\"hello\"}");
  }

  @Test
  void infersTypesAndKeepsTheWholeRecordAsItWasWritten() throws IOException {
    FileInput input = json("{\"a\": {\"n\": [1, 2]}, \"x\": 12.10}\n{\"y\":1e3,\"a\":{\"n\":[3]}}");
    assertThat(Hadoop.read(write(input, pair("$.a.n[-1]", "$"))))
        .containsExactly(
            new Pair(new LongWritable(2), new Text("{\"a\":{\"n\":[1,2]},\"x\":12.10}")),
            new Pair(new LongWritable(3), new Text("{\"y\":1e3,\"a\":{\"n\":[3]}}")));
  }

  @Test
  void withASchemaTheWholeRecordIsItsFields() throws IOException {
    FileInput input =
        json("{\"b\":\"2\",\"extra\":0,\"a\":1}").withSchema(Runs.schema("a Integer", "b Long"));
    assertThat(Hadoop.read(write(input, pair("a", "$"))))
        .containsExactly(new Pair(new IntWritable(1), new Text("{\"a\":1,\"b\":2}")));
  }

  @Test
  void emptyInputGivesAValidFile() throws IOException {
    Path file = write(json(""), pair("$id", "$").with("codec", "gzip"));
    assertThat(Hadoop.read(file)).isEmpty();
    assertThat(Runs.records(FileInput.from(file.toString()))).isEmpty();
  }

  @Test
  void aNullKeyOrValueMeetsTheErrorPolicy() throws IOException {
    FileInput input = json("{\"k\":1,\"v\":\"a\"}\n{\"v\":\"b\"}\n{\"k\":3,\"v\":null}\n");
    Path file = directory.resolve("out.seq");
    FileOutput output =
        FileOutput.to(file.toString()).withOptions(pair("$k", "$v")).withOverwrite();

    assertThatThrownBy(() -> Runs.convert(input, output))
        .hasMessageContaining(
            "line 2, field k: found no value, but a SequenceFile's key cannot be null");
    assertThat(file).doesNotExist();
    for (ErrorPolicy policy : List.of(ErrorPolicy.IGNORE, ErrorPolicy.CONTINUE)) {
      assertThat(Runs.convert(input.withErrorPolicy(policy), output).rejected()).isEqualTo(2);
      assertThat(Hadoop.read(file)).containsExactly(new Pair(new LongWritable(1), new Text("a")));
    }
    assertThat(Files.readAllLines(directory.resolve("out.seq.rejects.jsonl")))
        .hasSize(2)
        .last()
        .asString()
        .contains("\"field\":\"v\"", "\"line\":3");
  }

  @Test
  void reshapedPairsNeedAKeyAndAValue() throws IOException {
    FileInput input =
        FileInput.from(write(json("{\"k\":1,\"v\":\"a\"}"), pair("k", "v")).toString());
    Path file = directory.resolve("upper.seq");
    FileOutput output = FileOutput.to(file.toString());
    String select = "key, upper(value) AS value";

    assertThatThrownBy(() -> Runs.run(ConvertFiles.of(input, output).select(select)))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("--key key --value value");
    Runs.run(ConvertFiles.of(input, output.withOptions(pair("key", "value"))).select(select));
    assertThat(Hadoop.read(file)).containsExactly(new Pair(new LongWritable(1), new Text("A")));
  }

  @Test
  void refusesWrongOptions() throws IOException {
    FileInput input = json("{\"k\":1}");
    Map.of(
            "needs --key and --value", FormatOptions.NONE.with("key", "k"),
            "--value: the records have no field $z", pair("k", "$z"),
            "could select several values", pair("k", "$.k[*]"),
            "single quotes", pair("", "k"),
            "--codec is xz, expected one of deflate", pair("k", "k").with("codec", "xz"),
            "for --compression-type block",
                pair("k", "k").with("codec", "none").with("compression-type", "block"))
        .forEach(
            (message, options) ->
                assertThatThrownBy(() -> write(input, options))
                    .isInstanceOf(ConfigurationException.class)
                    .hasMessageContaining(message));
  }
}
