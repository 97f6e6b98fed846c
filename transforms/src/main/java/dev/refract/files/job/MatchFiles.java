package dev.refract.files.job;

import dev.refract.files.input.InputFile;
import dev.refract.files.input.InputMatcher;
import dev.refract.files.input.OwnOutput;
import dev.refract.files.input.PartitionFilter;
import dev.refract.files.storage.Storage;
import dev.refract.files.write.Target;
import dev.refract.schemas.FailedRunException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a run's input files. An input that matches nothing fails the run. */
public final class MatchFiles {
  /** Reads which files an output that is appended to holds already. */
  public interface Landed {
    Predicate<Storage.Entry> read();
  }

  private final InputSpec input;
  private final @Nullable OutputSpec output;
  private final @Nullable Landed landed;
  private final Set<String> mentioned;
  private final @Nullable PartitionFilter filter;

  private MatchFiles(
      InputSpec input,
      @Nullable OutputSpec output,
      @Nullable Landed landed,
      Set<String> mentioned,
      @Nullable PartitionFilter filter) {
    this.input = input;
    this.output = output;
    this.landed = landed;
    this.mentioned = Set.copyOf(mentioned);
    this.filter = filter;
  }

  public static MatchFiles of(InputSpec input) {
    return new MatchFiles(input, null, null, Set.of(), null);
  }

  /** Leaves the run's output and rejects out of directories and globs. */
  public MatchFiles withOutput(OutputSpec output) {
    return new MatchFiles(input, output, landed, mentioned, filter);
  }

  /** Makes this a run that appends: it skips landed files, and never reads its output. */
  public MatchFiles withSkipped(Landed landed) {
    return new MatchFiles(input, output, landed, mentioned, filter);
  }

  /**
   * Tells of the run's expressions.
   *
   * @param mentioned the names that they use, which make fields of directories that the user typed
   * @param filter rules directories out, if there is a {@code --where}
   */
  public MatchFiles withExpressions(Set<String> mentioned, @Nullable PartitionFilter filter) {
    return new MatchFiles(input, output, landed, mentioned, filter);
  }

  public MatchedFiles match() {
    InputMatcher matcher =
        new InputMatcher(input.format(), input.options(), input.labels(), input.schema());
    matcher.leaveOut(new OwnOutput(ownPaths(), landed != null));
    if (landed != null) {
      matcher.skip(landed.read());
    }
    if (filter != null) {
      matcher.prune(filter);
    }
    List<InputFile> files = matcher.match(input.paths().get(), input.allowsEmptyMatch());
    return new MatchedFiles(files, matcher.partitionFields(mentioned), matcher.skipped());
  }

  private List<String> ownPaths() {
    List<String> paths = new ArrayList<>();
    input.excluded().forEach(path -> paths.add(resolve(path)));
    if (output != null) {
      String path = resolve(output.label());
      paths.addAll(List.of(path, Target.defaultRejects(path, false)));
      String rejects = output.rejects();
      if (rejects != null) {
        paths.add(resolve(rejects));
      }
    }
    return paths;
  }

  private static String resolve(String path) {
    try {
      Storage storage = Storage.of(path);
      // A device such as /dev/stderr has no place among the files.
      boolean isDevice = storage.stat(path).filter(Storage.Entry::isSpecial).isPresent();
      return isDevice ? path : storage.resolve(path);
    } catch (IOException e) {
      throw new FailedRunException("cannot write " + path + ": " + Storage.describe(e), e);
    }
  }
}
