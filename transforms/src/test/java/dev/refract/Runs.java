package dev.refract;

import dev.refract.engine.EngineTraits;
import dev.refract.files.ConvertFiles;
import dev.refract.files.FileInput;
import dev.refract.files.FileOutput;
import dev.refract.files.Summary;
import dev.refract.files.job.LocalReader;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.format.Fragment;
import dev.refract.format.FragmentWriter;
import dev.refract.format.RecordEncoder;
import dev.refract.launch.Launcher;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Demand;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.json.JsonWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Runs file transforms on the DirectRunner, with its checks on, or their workers with no pipeline.
 */
public final class Runs {
  private Runs() {}

  public static Summary run(PTransform<PBegin, PCollection<Summary>> transform) {
    Pipeline pipeline = Pipeline.create();
    if (Boolean.getBoolean("refract.test.cluster")) {
      EngineTraits.CAUTIOUS.applyTo(pipeline);
    }
    Launcher launcher = new Launcher(pipeline);
    pipeline.apply(transform);
    try {
      return Summary.of(launcher.await(pipeline::run, false));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Pipeline.PipelineExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  public static Summary convert(FileInput input, FileOutput output) {
    return run(ConvertFiles.of(input, output));
  }

  /** A schema with LF line ends and no header, from fields such as {@code "id Long"}. */
  public static RecordSchema schema(String... fields) {
    return RecordSchema.parse(
        Stream.of(fields)
            .map(field -> field.split(" ", 3))
            .map(
                part ->
                    "{\"name\":\""
                        + part[0]
                        + "\",\"type\":\""
                        + part[1]
                        + "\""
                        + (part.length > 2 ? "," + part[2].replace('\'', '"') : "")
                        + "}")
            .collect(Collectors.joining(",", "{\"lineDelimiter\":\"\\n\",\"fields\":[", "]}")));
  }

  /** The records of some files as JSON, read in this thread: far quicker than a pipeline. */
  public static List<String> records(FileInput input) {
    List<String> records = new ArrayList<>();
    LocalReader.of(input.spec())
        .read(
            Demand.VALUES,
            record -> {
              ByteBuilder json = new ByteBuilder();
              JsonWriter.write(record, json);
              records.add(json.toString());
            });
    return records;
  }

  /** A whole file in a format, made in this thread from the records of some files. */
  public static byte[] format(FileInput input, String format, FormatOptions options)
      throws IOException {
    LocalReader reader = LocalReader.of(input.spec());
    DataFormatter formatter = Formats.named(format).createFormatter(reader.schema(), options, 1);
    RecordEncoder encoder = formatter.createEncoder();
    List<byte[]> records = new ArrayList<>();
    reader.read(
        encoder.demand(),
        record -> {
          ByteBuilder encoded = new ByteBuilder();
          encoder.encode(record, encoded);
          records.add(encoded.toByteArray());
        });
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(formatter.header());
    List<Fragment> fragments = new ArrayList<>();
    if (!records.isEmpty()) {
      int start = file.size();
      FragmentWriter writer = formatter.openFragment(file);
      for (byte[] record : records) {
        writer.append(record, 0, record.length);
      }
      byte[] index = writer.finish();
      fragments.add(new Fragment(start, file.size() - start, records.size(), index));
    }
    file.write(formatter.footer(fragments));
    return file.toByteArray();
  }
}
