package dev.refract.benchmarks.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one range of a sort's output: groups of longs or ASCII text, ordered by a long. */
final class Order {
  private final int groupColumn;
  private final int orderColumn;
  private final List<Object> groups = new ArrayList<>();
  private long first;
  private long previous;

  Order(int groupColumn, int orderColumn) {
    this.groupColumn = groupColumn;
    this.orderColumn = orderColumn;
  }

  /** A group for each time that the group changed. */
  List<Object> groups() {
    return groups;
  }

  void add(@Nullable Object[] record) {
    add(requireNonNull(record[groupColumn]), (Long) requireNonNull(record[orderColumn]));
  }

  /** Goes on with the next range of the same file. */
  void addAll(Order next) {
    if (!next.groups.isEmpty()) {
      add(next.groups.get(0), next.first);
      groups.addAll(next.groups.subList(1, next.groups.size()));
      previous = next.previous;
    }
  }

  private void add(Object group, long order) {
    if (groups.isEmpty()) {
      first = order;
    }
    if (groups.isEmpty() || !group.equals(groups.get(groups.size() - 1))) {
      groups.add(group);
    } else if (order < previous) {
      throw new WrongOutputException(
          "in group %s, %d follows %d".formatted(group, order, previous));
    }
    previous = order;
  }

  /** Requires each group to be in one range, and so in one part. */
  static void requireWholeGroups(List<Object> groups) {
    Set<Object> seen = new HashSet<>();
    for (Object group : groups) {
      if (!seen.add(group)) {
        throw new WrongOutputException("group %s is in several ranges".formatted(group));
      }
    }
  }

  /** Requires the groups to ascend through all parts, which also makes each one whole. */
  static void requireAscendingGroups(List<Object> groups) {
    for (int i = 1; i < groups.size(); i++) {
      if (compare(groups.get(i - 1), groups.get(i)) >= 0) {
        throw new WrongOutputException(
            "group %s follows %s".formatted(groups.get(i), groups.get(i - 1)));
      }
    }
  }

  private static int compare(Object a, Object b) {
    return a instanceof Long number
        ? number.compareTo((Long) b)
        : ((String) a).compareTo((String) b);
  }
}
