package dev.refract.steps.chain;

import dev.refract.schemas.Field;
import dev.refract.schemas.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Notes which of a declared schema's fields the input has. A null counts, and a default does not. A
 * field is looked at only until it is first found, so most records cost one comparison.
 */
final class UnmatchedFields {
  private final int[] unmatched;
  private int count;
  private boolean sawRecord;

  UnmatchedFields(int fields) {
    unmatched = IntStream.range(0, fields).toArray();
    count = fields;
  }

  /** Takes a record that has no defaults yet. */
  void observe(Value record) {
    sawRecord = true;
    for (int i = count - 1; i >= 0; i--) {
      if (!record.child(unmatched[i]).isAbsent()) {
        unmatched[i] = unmatched[--count];
      }
    }
  }

  /** Their names, or null if there was no record to judge by. */
  @Nullable Set<String> names(List<Field> fields) {
    return sawRecord
        ? Arrays.stream(unmatched, 0, count)
            .mapToObj(i -> fields.get(i).name())
            .collect(Collectors.toSet())
        : null;
  }
}
