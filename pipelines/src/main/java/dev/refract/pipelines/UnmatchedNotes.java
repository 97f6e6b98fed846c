package dev.refract.pipelines;

import dev.refract.files.FileInput;
import dev.refract.launch.InputPreview;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Columns;
import dev.refract.schemas.Field;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.RefractException;
import dev.refract.schemas.text.Typos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Notes on schema fields that no record has, each with the nearest path in the input. */
final class UnmatchedNotes {
  private static final int MOST_NAMED = 8;
  private static final int RECORDS_SEARCHED = 1000;

  private UnmatchedNotes() {}

  static List<String> of(Set<String> names, FileInput input) {
    if (names.isEmpty()) {
      return List.of();
    }
    List<Field> fields = Objects.requireNonNull(input.schema()).fields();
    List<JsonPath> unusedPaths = new ArrayList<>(pathsOf(input));
    unusedPaths.removeAll(fields.stream().map(Field::source).collect(Collectors.toSet()));
    List<String> notes = new ArrayList<>();
    // Optional fields are often rightly absent, so those with no likely fix share one line.
    List<String> others = new ArrayList<>();
    for (Field field : fields.stream().filter(each -> names.contains(each.name())).toList()) {
      String name = field.name() + (field.path() == null ? "" : " at " + field.path());
      Optional<String> fix = notes.size() < MOST_NAMED ? fix(field, unusedPaths) : Optional.empty();
      if (fix.isPresent()) {
        notes.add(
            "no record has the field " + name + "; did you mean \"path\": " + fix.get() + "?");
      } else {
        others.add(name);
      }
    }
    if (!others.isEmpty()) {
      int named = Math.min(others.size(), MOST_NAMED);
      notes.add(
          (others.size() == 1 ? "no record has the field " : "no record has the fields ")
              + String.join(", ", others.subList(0, named))
              + (named < others.size() ? " and " + (others.size() - named) + " more" : ""));
    }
    return notes.stream().map(BadDataException::printable).toList();
  }

  private static List<JsonPath> pathsOf(FileInput input) {
    try {
      return Columns.of(InputPreview.firstFields(input, RECORDS_SEARCHED)).stream()
          .map(Columns.Column::path)
          .flatMap(
              path ->
                  IntStream.rangeClosed(1, path.steps().size())
                      .mapToObj(length -> new JsonPath(path.steps().subList(0, length))))
          .distinct()
          .toList();
    } catch (RefractException e) {
      // The output is complete, and some input cannot be read without its schema.
      return List.of();
    }
  }

  /** The nearest path that the input has, as JSON. */
  private static Optional<String> fix(Field field, List<JsonPath> unusedPaths) {
    List<JsonPath.Step> steps = field.source().steps();
    // Keys inside arrays are not listed, so only the path up to the array can be fixed.
    int keys = (int) steps.stream().takeWhile(step -> step.key() != null).count();
    List<JsonPath.Step> wanted = steps.subList(0, keys);
    if (keys == 0) {
      return Optional.empty();
    }
    int tolerated = Math.min(2, lastKey(wanted).length() / 2);
    return unusedPaths.stream()
        .filter(path -> distance(wanted, path.steps()) <= tolerated)
        .min(
            Comparator.comparingInt((JsonPath path) -> distance(wanted, path.steps()))
                .thenComparingInt(path -> Typos.distance(letters(wanted), letters(path.steps()))))
        .filter(path -> !path.steps().equals(wanted))
        .map(
            path ->
                new JsonPath(
                    Stream.concat(path.steps().stream(), steps.stream().skip(keys)).toList()))
        .map(path -> "\"" + path.toString().replaceAll("[\"\\\\]", "\\\\$0") + "\"");
  }

  /** Between the whole paths, or between their last keys for a value that lies somewhere else. */
  private static int distance(List<JsonPath.Step> one, List<JsonPath.Step> other) {
    return Math.min(
        Typos.distance(letters(one), letters(other)), Typos.distance(lastKey(one), lastKey(other)));
  }

  private static String lastKey(List<JsonPath.Step> steps) {
    return letters(steps.subList(steps.size() - 1, steps.size()));
  }

  /** What user_id, userId and user.id have in common. */
  private static String letters(List<JsonPath.Step> steps) {
    return steps.stream()
        .map(JsonPath.Step::key)
        .collect(Collectors.joining())
        .replaceAll("[^\\p{L}\\p{N}]", "")
        .toLowerCase(Locale.ROOT);
  }
}
