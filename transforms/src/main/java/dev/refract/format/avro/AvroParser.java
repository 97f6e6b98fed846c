package dev.refract.format.avro;

import static java.util.Objects.requireNonNull;

import dev.refract.codec.Compressor;
import dev.refract.format.DataParser;
import dev.refract.format.FormatOptions;
import dev.refract.format.SplitParsingContext;
import dev.refract.format.avro.encoding.AvroInput;
import dev.refract.format.avro.encoding.AvroRecordReader;
import dev.refract.format.avro.encoding.AvroSchemas;
import dev.refract.format.avro.encoding.MalformedAvroException;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.check.RecordCompleter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the records of a split's blocks, each file in its own schema. */
final class AvroParser implements DataParser {
  private final FormatOptions options;
  private final int maxRecordSize;
  private final BlockReader blocks;
  private final AvroInput data = new AvroInput();
  private @Nullable BiFunction<Schema, Map<String, String>, AvroRecordReader> readers;
  private @Nullable AvroRecordReader reader;
  private List<Object> readerKey = List.of();

  AvroParser(FormatOptions options) {
    this.options = options;
    maxRecordSize = options.maxRecordSize();
    blocks = new BlockReader(options);
  }

  @Override
  public void bindOutput(RecordSettable output) {
    readers = AvroRecordReader.forFiles(output);
  }

  @Override
  public void parseSplit(SplitParsingContext context) throws IOException {
    Header header;
    try (ContainerInput in = new ContainerInput(context.input(), 0)) {
      header = Header.read(in);
      if (context.start() <= in.offset()) {
        readBlocks(in, header, context);
        return;
      }
    }
    try (ContainerInput in =
        new ContainerInput(context.input(), context.start() - Header.SYNC_SIZE)) {
      if (in.skipPastSync(header.sync(), context.end())) {
        readBlocks(in, header, context);
      }
    }
  }

  private void readBlocks(ContainerInput in, Header header, SplitParsingContext context)
      throws IOException {
    List<Object> key = List.of(header.schema(), header.metadata());
    if (reader == null || !readerKey.equals(key)) {
      reader = requireNonNull(readers).apply(AvroSchemas.parse(header.schema()), header.metadata());
      readerKey = key;
    }
    BadDataException extra =
        options.rejectsExtraFields()
            ? reader.extraField().map(RecordCompleter::extraField).orElse(null)
            : null;
    try (Compressor codec = header.openCodec()) {
      while (in.offset() < context.end() && in.remaining() > 0) {
        BlockReader.Block block = blocks.read(in, header, codec, context.end());
        try {
          readRecords(block, reader, extra, context);
        } catch (MalformedAvroException e) {
          throw Damage.at(block.offset(), "a block's records cannot be read: " + e.getMessage());
        }
      }
    }
  }

  private void readRecords(
      BlockReader.Block block,
      AvroRecordReader reader,
      @Nullable BadDataException extra,
      SplitParsingContext context) {
    byte[] bytes = block.bytes().array();
    data.open(bytes, 0, block.bytes().length());
    for (int left = (int) block.records(); left > 0; left--) {
      int start = data.position();
      context.startRecord(block.offset(), 0, bytes, start, start);
      BadDataException problem = extra;
      try {
        reader.read(data);
      } catch (BadDataException e) {
        problem = e;
      }
      context.setRaw(bytes, start, data.position());
      if (data.position() - start > maxRecordSize) {
        context.rejectRecord(options.recordTooLarge());
      } else if (problem != null) {
        context.rejectRecord(problem);
      } else {
        context.publishRecord();
      }
    }
    if (data.remaining() > 0) {
      throw new MalformedAvroException(
          data.remaining() + " bytes follow the " + block.records() + " that it claims");
    }
  }
}
