package dev.refract.pipelines;

import dev.refract.files.FileTransform;
import dev.refract.steps.RecordStep;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that change records between reading and writing, in the order that they act. */
final class ReshapeOptions {
  @Option(
      names = "--explode",
      paramLabel = "FIELD",
      description = "Give one record for each element of a list, which takes the list's place.")
  List<String> explode = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "Keep the records for which an SQL expression is true, as in \"total > 10\".")
  @Nullable String where;

  @Option(
      names = "--select",
      paramLabel = "LIST",
      description =
          "The output's fields, as after SQL's SELECT: *, * EXCLUDE (a), item.*, a * b AS c.")
  @Nullable String select;

  @Option(names = "--limit", paramLabel = "N", description = "Write only the first N records.")
  @Nullable Long limit;

  <S extends FileTransform<S>> S applyTo(S plain, @Nullable RecordStep first) {
    S transform = first == null ? plain : plain.withStep(first);
    for (String list : explode) {
      transform = transform.explode(list);
    }
    transform = where == null ? transform : transform.where(where);
    transform = select == null ? transform : transform.select(select);
    return limit == null ? transform : transform.withLimit(limit);
  }
}
