package dev.refract.files;

import dev.refract.files.job.SplitFiles;
import dev.refract.files.job.StepPlan;
import dev.refract.schemas.ConfigurationException;
import dev.refract.steps.RecordStep;
import dev.refract.steps.chain.StepChain;
import dev.refract.steps.reshape.Explode;
import dev.refract.steps.reshape.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * A run from files to files, which can reshape its records on the way. The steps run in the order
 * of the methods here, in whatever order they are called.
 *
 * <pre>
 * {@code ConvertFiles.of(input, output).explode("items").where("items.qty > 0").select("id, items.*")}
 * </pre>
 *
 * @param <S> the transform's own class
 */
public abstract class FileTransform<S extends FileTransform<S>>
    extends PTransform<PBegin, PCollection<Summary>> {
  private static final long serialVersionUID = 1L;

  private final FileInput input;
  private final FileOutput output;
  private List<RecordStep> steps = List.of();
  private List<String> explode = List.of();
  private @Nullable String where;
  private @Nullable String select;
  private long limit = StepChain.NO_LIMIT;

  protected FileTransform(FileInput input, FileOutput output) {
    this.input = input;
    this.output = output;
  }

  protected FileTransform(FileTransform<S> other) {
    this(other.input, other.output);
    steps = other.steps;
    explode = other.explode;
    where = other.where;
    select = other.select;
    limit = other.limit;
  }

  protected abstract S copy();

  /** Adds a step of your own. It gets the records as the schema leaves them. */
  public final S withStep(RecordStep step) {
    return with(copy -> copy.steps = Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  /**
   * Gives one record for each element of a list, which takes the list's place. Call it again for a
   * list within.
   */
  public final S explode(String field) {
    return with(copy -> copy.explode = Stream.concat(explode.stream(), Stream.of(field)).toList());
  }

  /** Keeps the records for which an SQL expression is true. */
  public final S where(String expression) {
    return with(copy -> copy.where = expression);
  }

  /** Names the output's fields, as the list after SQL's SELECT does. */
  public final S select(String list) {
    return with(copy -> copy.select = list);
  }

  /** Writes only the first records. */
  public final S withLimit(long records) {
    if (records < 0) {
      throw new ConfigurationException("--limit is " + records + ", expected 0 or more");
    }
    return with(copy -> copy.limit = records);
  }

  private S with(Consumer<FileTransform<S>> change) {
    S copy = copy();
    change.accept(copy);
    return copy;
  }

  /**
   * Parses the expressions, and gives the first stage. The two arguments are null but for a sort.
   */
  @Internal
  protected final SplitFiles split(@Nullable Set<String> sortFields, @Nullable String qualify) {
    List<RecordStep> early = new ArrayList<>(steps);
    explode.forEach(field -> early.add(new Explode(field)));
    if (where != null) {
      early.add(Where.parse(where));
    }
    StepPlan plan = new StepPlan(early, null, null, limit, sortFields);
    return new SplitFiles(
        input.spec(), output.spec(), plan.writingTo(output.spec(), select, qualify));
  }
}
