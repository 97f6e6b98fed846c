package dev.refract.format.avro.encoding;

import static java.util.Objects.requireNonNull;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.DemandLevel;
import dev.refract.schemas.RecordSettable;
import dev.refract.schemas.Value;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * Reads records in Avro's binary encoding into one reused record. Only the fields that its consumer
 * needs are decoded; the others are checked and stepped over. For one thread.
 *
 * <pre>{@code
 * AvroRecordReader reader = new AvroRecordReader(writerSchema, record);
 * record.clear();
 * reader.read(AvroInput.of(bytes));
 * }</pre>
 */
public final class AvroRecordReader {
  private final RecordSettable output;
  private final RecordDecoder decoder;
  private final boolean withNative;
  private final boolean[] neededWithoutNative;
  private final boolean[] neededWithNative;

  /**
   * Resolves the schema that the bytes were written in against that of the output.
   *
   * @throws IncompatibleSchemaException if Avro's rules do not allow that
   */
  public AvroRecordReader(Schema writer, RecordSettable output) {
    this(writer, Map.of(), output, AvroSchemas.toAvro(output.schema()), new Fillers());
  }

  /** Makes a reader for each file of a run, given the schema and the metadata in its header. */
  public static BiFunction<Schema, Map<String, String>, AvroRecordReader> forFiles(
      RecordSettable output) {
    Schema reader = AvroSchemas.toAvro(output.schema());
    Fillers fillers = new Fillers();
    return (writer, metadata) -> new AvroRecordReader(writer, metadata, output, reader, fillers);
  }

  private AvroRecordReader(
      Schema writer,
      Map<String, String> metadata,
      RecordSettable output,
      Schema reader,
      Fillers fillers) {
    this.output = output;
    Resolver resolver = new Resolver(metadata, fillers);
    decoder = resolver.record(AvroSchemas.asRecord(writer), AvroSchemas.asRecord(reader));
    withNative =
        !resolver.rebases()
            && writer.equals(reader)
            && output.takesNative(AvroSchemas.encodingOf(output.schema()));
    neededWithoutNative = needed(false);
    neededWithNative = needed(true);
  }

  private boolean[] needed(boolean withNative) {
    boolean[] needed = new boolean[decoder.steps.length];
    for (int i = 0; i < needed.length; i++) {
      int target = decoder.steps[i].target();
      needed[i] =
          target != RecordDecoder.DROPPED
              && output.level(target, withNative) != DemandLevel.NOTHING;
    }
    return needed;
  }

  /** The first of the writer's fields that the output has no place for. */
  public Optional<String> extraField() {
    return Stream.of(decoder.steps)
        .filter(step -> step.target() == RecordDecoder.DROPPED)
        .map(RecordDecoder.Step::name)
        .findFirst();
  }

  /**
   * Fills the cleared record, whose values then point into the input. It leaves the input at the
   * next record. A bad value becomes its field's {@linkplain Value#problem problem}.
   *
   * @throws MalformedAvroException if the record's end cannot be found
   * @throws BadDataException if the record as a whole is bad; the input still moves past it
   */
  public void read(AvroInput in) {
    int start = in.position();
    try {
      read(in, start);
    } catch (TooDeepException e) {
      in.startRecord(start);
      for (RecordDecoder.Step step : decoder.steps) {
        step.skipper().skipDeep(in);
      }
      throw new BadDataException("limit", requireNonNull(e.getMessage()), "flatten the record");
    }
  }

  private void read(AvroInput in, int start) {
    if (withNative && readFields(in, start, neededWithNative)) {
      output.setNative(in.bytes(), start, in.position() - start);
    } else {
      // A record with a bad value is not copied as bytes, so the consumer needs it decoded.
      readFields(in, start, neededWithoutNative);
      decoder.fillIn(output.root());
    }
  }

  /** Returns whether every field was valid. */
  private boolean readFields(AvroInput in, int start, boolean[] needed) {
    in.startRecord(start);
    RecordDecoder.Step[] steps = decoder.steps;
    Value record = output.root();
    boolean valid = true;
    for (int i = 0; i < steps.length; i++) {
      RecordDecoder.Step step = steps[i];
      valid &=
          needed[i] ? readField(in, step, record.child(step.target())) : step.skipper().skip(in);
    }
    return valid;
  }

  private static boolean readField(AvroInput in, RecordDecoder.Step step, Value field) {
    int start = in.position();
    try {
      step.decoder().read(in, field);
      return true;
    } catch (BadDataException e) {
      field.setProblem(e);
      in.startRecord(start);
      step.skipper().skip(in);
      return false;
    }
  }
}
