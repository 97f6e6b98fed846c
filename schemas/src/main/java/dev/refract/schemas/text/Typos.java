package dev.refract.schemas.text;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Measures how near a misspelt name is to a real one. */
public final class Typos {
  private Typos() {}

  /** The first of the known names that is nearest. There must be one. */
  public static String nearest(String name, Collection<String> known) {
    return Collections.min(known, Comparator.comparingInt(other -> distance(name, other)));
  }

  /** The edits that turn one name into the other. */
  public static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.regionMatches(true, i - 1, b, j - 1, 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
