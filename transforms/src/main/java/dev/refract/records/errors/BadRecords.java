package dev.refract.records.errors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.refract.files.ErrorPolicy;
import dev.refract.files.graph.Stages;
import dev.refract.files.read.ErrorRules;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Wait;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * One transform's error policy, and where its bad records go.
 *
 * @param given the policy that the user has named, if any
 */
public record BadRecords(
    ErrorRules rules, @Nullable ErrorHandler<BadRecord, ?> handler, @Nullable ErrorPolicy given) {
  public static final BadRecords FAIL = new BadRecords(ErrorRules.FAIL, null, null);

  static final TupleTag<BadRecord> BAD = new TupleTag<>("bad");

  /** A handler goes with {@code CONTINUE} alone, whichever of the two is given first. */
  public BadRecords {
    if (handler != null && given != null && given != ErrorPolicy.CONTINUE) {
      throw new ConfigurationException(
          "under the error policy "
              + given
              + " no bad record reaches a handler; give only one of the two");
    }
  }

  public BadRecords with(ErrorRules rules) {
    return new BadRecords(rules, handler, given);
  }

  public BadRecords with(ErrorPolicy policy) {
    return new BadRecords(policy.applyTo(rules), handler, policy);
  }

  public BadRecords with(ErrorHandler<BadRecord, ?> handler) {
    return new BadRecords(ErrorPolicy.CONTINUE.applyTo(rules), handler, given);
  }

  public ErrorPolicy policy() {
    return handler != null ? ErrorPolicy.CONTINUE : requireNonNullElse(given, ErrorPolicy.FAIL);
  }

  /** Whether bad records leave their stage, for a handler or to be counted. */
  static boolean arePutOut(ErrorRules rules) {
    return rules.keepsRejects() || (!rules.failsAtFirst() && rules.maxErrors() < Long.MAX_VALUE);
  }

  /** Applies a function that reports bad records through a {@link Tally} of these rules. */
  public <I, O> PCollection<O> apply(
      String name, PCollection<I> input, ParDo.SingleOutput<I, O> stage, Coder<O> coder) {
    if (!arePutOut(rules)) {
      // One output, since Spark holds all outputs of a stage that has two.
      return input.apply(name, stage).setCoder(coder);
    }
    TupleTag<O> good = new TupleTag<>("good");
    PCollectionTuple outputs = input.apply(name, stage.withOutputTags(good, TupleTagList.of(BAD)));
    PCollection<BadRecord> bad = outputs.get(BAD).setCoder(BadRecord.getCoder(input.getPipeline()));
    if (rules.keepsRejects()) {
      if (handler == null) {
        throw new ConfigurationException(
            "the error policy CONTINUE needs a place for the bad records; give one to withErrorHandler, or drop them with IGNORE");
      }
      handler.addErrorCollection(bad);
    }
    PCollection<O> records = outputs.get(good).setCoder(coder);
    // A stream has no total, so there each worker's own count must do.
    return rules.maxErrors() == Long.MAX_VALUE
            || input.isBounded() == PCollection.IsBounded.UNBOUNDED
        ? records
        : records
            .apply(name + "/AwaitTotal", Wait.on(checkTotal(name, bad, rules)))
            .setCoder(coder);
  }

  private static PCollection<Long> checkTotal(
      String name, PCollection<BadRecord> bad, ErrorRules rules) {
    PCollection<Long> total =
        bad.apply(
                name + "/OneWindow",
                Window.<BadRecord>into(new GlobalWindows())
                    .triggering(DefaultTrigger.of())
                    .discardingFiredPanes())
            .apply(name + "/CountBad", Count.globally());
    return Stages.apply(
        name + "/CheckTotal",
        total,
        total.getCoder(),
        count -> {
          rules.checkCount(count);
          return List.of(count);
        });
  }

  static <T> BadRecord of(T element, Coder<T> coder, BadDataException problem) {
    return of(
        BadRecord.Record.builder()
            .setHumanReadableJsonRecord(textOf(element))
            .addCoderAndEncodedRecord(coder, element)
            .build(),
        "the record",
        problem);
  }

  public static BadRecord of(BadRecord.Record record, String where, BadDataException problem) {
    return BadRecord.builder()
        .setRecord(record)
        .setFailure(
            BadRecord.Failure.builder()
                .setException(problem.error())
                .setDescription(new FailedRunException(problem.describe(where)).getMessage())
                .build())
        .build();
  }

  /** Says what is wrong with an element, of which it shows the start. */
  static String describe(Object element, BadDataException problem) {
    byte[] shown = textOf(element).getBytes(UTF_8);
    return problem.describe("the record " + BadDataException.excerpt(shown, 0, shown.length));
  }

  private static String textOf(Object element) {
    if (element instanceof Row row) {
      // Its toString takes a line for each field.
      return row.toString(false).replace('\n', ' ').strip();
    }
    return element instanceof byte[] bytes ? new String(bytes, UTF_8) : element.toString();
  }
}
