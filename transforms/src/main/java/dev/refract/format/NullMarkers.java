package dev.refract.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The texts that {@code --null} names. */
public final class NullMarkers {
  private static final Pattern USUAL = Pattern.compile("(?i)\\\\N|null|nil|none|#?n/?a|-|\\?");

  private final byte[][] markers;

  public NullMarkers(FormatOptions options) {
    this(options.all(TextOptions.NULL));
  }

  public NullMarkers(List<String> texts) {
    markers = texts.stream().map(marker -> marker.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  public boolean isEmpty() {
    return markers.length == 0;
  }

  /** Whether a cell is exactly one of the markers. */
  public boolean matches(byte[] cell, int from, int to) {
    for (byte[] marker : markers) {
      if (marker.length == to - from && Arrays.equals(cell, from, to, marker, 0, marker.length)) {
        return true;
      }
    }
    return false;
  }

  /** Whether text is what some program writes for null. */
  public static boolean isUsual(String text) {
    return USUAL.matcher(text).matches();
  }

  /** A bad cell's problem, with the advice to use {@code --null} if the cell is a usual marker. */
  public static BadDataException advise(BadDataException problem, byte[] cell, int from, int to) {
    String text = new String(cell, from, Math.min(to - from, 8), UTF_8);
    return isUsual(text)
        ? new BadDataException(
            problem.error(), problem.reason(), "--null '" + text + "' if it stands for null")
        : problem;
  }
}
