package dev.refract.files.read;

import java.io.Serializable;

/**
 * What became of a task's records, apart from those that it wrote. {@code Summary} explains each
 * count.
 */
public record Counts(
    long read,
    long rejected,
    long filtered,
    long added,
    long dropped,
    long nulledFields,
    long emptyRows)
    implements Serializable {
  public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

  public static Counts ofDropped(long dropped) {
    return new Counts(0, 0, 0, 0, dropped, 0, 0);
  }

  public Counts plus(Counts other) {
    return new Counts(
        read + other.read,
        rejected + other.rejected,
        filtered + other.filtered,
        added + other.added,
        dropped + other.dropped,
        nulledFields + other.nulledFields,
        emptyRows + other.emptyRows);
  }
}
