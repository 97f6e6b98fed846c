package dev.refract.benchmarks.beam;

import static java.util.Objects.requireNonNull;

import dev.refract.benchmarks.job.Job;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.BigEndianLongCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.extensions.avro.io.AvroIO;
import org.apache.beam.sdk.extensions.sorter.BufferedExternalSorter;
import org.apache.beam.sdk.extensions.sorter.ExternalSorter.Options.SorterType;
import org.apache.beam.sdk.extensions.sorter.SortValues;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/** GroupByKey and SortValues over Avro records whose two sort fields are longs. */
final class AvroSort {
  private AvroSort() {}

  static void addTo(Pipeline pipeline, Job job) throws IOException {
    Schema schema = schemaOf(job.input());
    String groupBy = job.groupBy();
    String orderBy = job.orderBy();
    File output = Files.createDirectories(job.output()).toFile();
    pipeline
        .apply(AvroIO.readGenericRecords(schema).from(job.input()))
        .apply(
            MapElements.into(new TypeDescriptor<KV<Long, KV<Long, GenericRecord>>>() {})
                .via(r -> KV.of((Long) r.get(groupBy), KV.of((Long) r.get(orderBy), r))))
        // SortValues compares encoded bytes; big-endian ones order longs that are not negative.
        .setCoder(
            KvCoder.of(
                VarLongCoder.of(), KvCoder.of(BigEndianLongCoder.of(), AvroCoder.of(schema))))
        .apply(GroupByKey.create())
        .apply(
            SortValues.create(
                BufferedExternalSorter.options()
                    .withExternalSorterType(SorterType.NATIVE)
                    .withTempLocation(System.getProperty("java.io.tmpdir"))))
        .apply(ParDo.of(new WriteGroups(output, schema.toString(), job.codec())));
  }

  static Schema schemaOf(String file) throws IOException {
    try (var reader = new DataFileReader<>(new File(file), new GenericDatumReader<>())) {
      return reader.getSchema();
    }
  }

  /** Writes a file for each bundle. AvroIO would shuffle the records again and undo the sort. */
  static final class WriteGroups extends DoFn<KV<Long, Iterable<KV<Long, GenericRecord>>>, Void> {
    private final File directory;
    private final String schema;
    private final String codec;
    private transient @Nullable DataFileWriter<GenericRecord> writer;

    WriteGroups(File directory, String schema, String codec) {
      this.directory = directory;
      this.schema = schema;
      this.codec = codec;
    }

    @StartBundle
    public void open() throws IOException {
      writer = new DataFileWriter<>(new GenericDatumWriter<>());
      writer
          .setCodec(CodecFactory.fromString(codec))
          .create(
              new Schema.Parser().parse(schema), new File(directory, UUID.randomUUID() + ".avro"));
    }

    @ProcessElement
    public void write(@Element KV<Long, Iterable<KV<Long, GenericRecord>>> group)
        throws IOException {
      for (KV<Long, GenericRecord> record : group.getValue()) {
        requireNonNull(writer).append(record.getValue());
      }
    }

    @FinishBundle
    public void close() throws IOException {
      requireNonNull(writer).close();
    }
  }
}
