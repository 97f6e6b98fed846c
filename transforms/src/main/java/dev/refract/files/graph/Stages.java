package dev.refract.files.graph;

import dev.refract.engine.EngineTraits;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Applies functions to a small number of large elements. They all share one DoFn class, since Beam
 * generates code for each such class at start-up.
 */
public final class Stages {
  /** One stage's work on one element. */
  public interface Stage<I, O> extends Serializable {
    List<O> apply(I input) throws IOException;
  }

  /** An element's place among its fellows. */
  public interface Position<T> extends Serializable {
    int of(T element);
  }

  private static volatile Consumer<Error> errorListener = error -> {};

  private Stages() {}

  /**
   * Tells a listener of each Error in a stage. A runner that is out of memory may never report it.
   */
  public static void onError(Consumer<Error> listener) {
    errorListener = listener;
  }

  /**
   * Generates the stages' code and loads their serializer now, for a caller that has time to spare
   * before its pipeline runs.
   */
  public static void prepare() {
    DoFnInvokers.invokerFor(SerializableUtils.clone(new StageFn<Void, Void>(nothing -> List.of())));
  }

  public static <I, O extends Serializable> PCollection<O> apply(
      String name, PCollection<I> input, Class<O> type, Stage<I, O> stage) {
    return apply(name, input, new MessageCoder<>(type), stage);
  }

  public static <I, O> PCollection<O> apply(
      String name, PCollection<I> input, Coder<O> coder, Stage<I, O> stage) {
    return input.apply(name, ParDo.of(new StageFn<>(stage))).setCoder(coder);
  }

  /**
   * Shares elements out among the workers. A shuffle, so nothing before it reruns for what follows.
   */
  public static <T> PCollection<T> spread(String name, PCollection<T> input, Position<T> position) {
    // With few elements, an uneven spread leaves some workers twice the work of others.
    if (EngineTraits.of(input.getPipeline()).scattersKeys()) {
      return apply(
          name + "/Unkey",
          keyed(name, input, position).apply(name + "/Deal", Reshuffle.of()),
          input.getCoder(),
          element -> List.of(element.getValue()));
    }
    return apply(
        name + "/Ungroup",
        group(name, input, position),
        input.getCoder(),
        group -> listOf(group.getValue()));
  }

  /** Gives one stage all of the elements, in order. It does not run if there are none. */
  public static <I, O extends Serializable> PCollection<O> gather(
      String name,
      PCollection<I> input,
      Position<I> order,
      Class<O> type,
      Stage<List<I>, O> stage) {
    return gather(name, input, order, new MessageCoder<>(type), stage);
  }

  public static <I, O> PCollection<O> gather(
      String name,
      PCollection<I> input,
      Position<I> order,
      Coder<O> coder,
      Stage<List<I>, O> stage) {
    return apply(
        name,
        group(name, input, element -> 0),
        coder,
        group -> {
          List<I> all = listOf(group.getValue());
          all.sort(Comparator.comparingInt(order::of));
          return stage.apply(all);
        });
  }

  private static <T> PCollection<KV<Integer, Iterable<T>>> group(
      String name, PCollection<T> input, Position<T> key) {
    return keyed(name, input, key).apply(name + "/Group", GroupByKey.create());
  }

  private static <T> PCollection<KV<Integer, T>> keyed(
      String name, PCollection<T> input, Position<T> key) {
    return apply(
        name + "/Key",
        input,
        KvCoder.of(VarIntCoder.of(), input.getCoder()),
        (T element) -> List.of(KV.of(key.of(element), element)));
  }

  private static <T> List<T> listOf(Iterable<T> elements) {
    List<T> list = new ArrayList<>();
    elements.forEach(list::add);
    return list;
  }

  private static final class StageFn<I, O> extends DoFn<I, O> {
    private static final long serialVersionUID = 1;
    private final Stage<I, O> stage;

    StageFn(Stage<I, O> stage) {
      this.stage = stage;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      try {
        stage.apply(context.element()).forEach(context::output);
      } catch (Error e) {
        errorListener.accept(e);
        throw e;
      }
    }
  }
}
