package dev.refract.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@link DecimalFormat}, such as {@code $#,##0.00}, that never rounds. Reading is done
 * here, because DecimalFormat ignores where separators stand and would take 12,50 for 1250.
 */
public final class NumberPattern implements ValueFormat {
  private static final long serialVersionUID = 1;

  private record Affixes(byte[] prefix, byte[] suffix) {
    Affixes(String prefix, String suffix) {
      // Spaces around a cell are gone before it is read.
      this(prefix.stripLeading().getBytes(UTF_8), suffix.stripTrailing().getBytes(UTF_8));
    }

    int length() {
      return prefix.length + suffix.length;
    }

    boolean surround(byte[] text, int from, int to) {
      return to - from > length()
          && Arrays.equals(text, from, from + prefix.length, prefix, 0, prefix.length)
          && Arrays.equals(text, to - suffix.length, to, suffix, 0, suffix.length);
    }
  }

  private final String text;
  private final transient DecimalFormat prototype;
  private final transient Affixes positive;
  private final transient Affixes negative;
  private final transient boolean scientific;

  @SuppressWarnings("ThreadLocalUsage") // A schema has few patterns, and threads share them.
  private final transient ThreadLocal<DecimalFormat> printers;

  private NumberPattern(String text) {
    this.text = text;
    prototype = new DecimalFormat(text, DecimalFormatSymbols.getInstance(Locale.ROOT));
    prototype.setRoundingMode(RoundingMode.UNNECESSARY);
    positive = new Affixes(prototype.getPositivePrefix(), prototype.getPositiveSuffix());
    negative = new Affixes(prototype.getNegativePrefix(), prototype.getNegativeSuffix());
    scientific = text.matches("(?s).*[0#.]E0.*");
    printers = ThreadLocal.withInitial(() -> (DecimalFormat) prototype.clone());
  }

  private Object readResolve() {
    return new NumberPattern(text);
  }

  /** Throws a {@link ConfigurationException} for a pattern that cannot work in both directions. */
  public static NumberPattern compile(String text) {
    try {
      NumberPattern pattern = new NumberPattern(text);
      pattern.check();
      return pattern;
    } catch (IllegalArgumentException e) {
      throw new ConfigurationException(
          ("the number format " + text + " cannot be used: " + e.getMessage())
              + "; write it as in #,##0.00, and read 1.299,99 by that with --decimal-comma",
          e);
    }
  }

  private void check() {
    if (!text.replaceAll("'[^']*'", "").matches("(?s)[^;]*[0#].*")) {
      throw new IllegalArgumentException("it has no 0 or # for the digits");
    } else if (text.contains("\u00a4")) {
      throw new IllegalArgumentException("\u00a4 names no currency");
    } else if (prototype.isGroupingUsed() && prototype.getGroupingSize() < 3) {
      throw new IllegalArgumentException("a comma in it parts thousands");
    } else if (Arrays.equals(positive.prefix, negative.prefix)
        && Arrays.equals(positive.suffix, negative.suffix)) {
      throw new IllegalArgumentException("its negative numbers look like its positive ones");
    } else if ((prototype.getPositivePrefix()
            + prototype.getNegativePrefix()
            + prototype.getPositiveSuffix()
            + prototype.getNegativeSuffix())
        .matches("(?s).*\\d.*")) {
      throw new IllegalArgumentException("the text around its number has a digit");
    }
  }

  /** A number in this pattern, or null if that would round it. */
  public @Nullable String format(BigDecimal number) {
    BigDecimal shown =
        number.multiply(BigDecimal.valueOf(prototype.getMultiplier())).stripTrailingZeros();
    // DecimalFormat does not notice when it rounds a small number all the way to zero.
    if (!scientific
        && (shown.scale() > prototype.getMaximumFractionDigits()
            || shown.scale() < -Limits.DECIMAL_DIGITS)) {
      return null;
    }
    try {
      return printers.get().format(number.stripTrailingZeros());
    } catch (ArithmeticException e) {
      return null;
    }
  }

  /**
   * Appends the standard text of a number that is written in this pattern, for the caller to scan.
   *
   * @return false if the text around the digits differs, or a separator is out of place
   */
  public boolean toStandard(byte[] cell, int from, int to, boolean decimalComma, ByteBuilder out) {
    boolean plus = positive.surround(cell, from, to);
    boolean minus =
        negative.surround(cell, from, to) && (!plus || negative.length() > positive.length());
    int start = from;
    int end = to;
    if (plus || minus) {
      start += (minus ? negative : positive).prefix.length;
      end -= (minus ? negative : positive).suffix.length;
    } else if (prototype.getMultiplier() != 1) {
      return false;
    }
    if (minus) {
      out.append('-');
    }
    if (cell[start] == '-' || cell[start] == '+') {
      out.append(cell[start++]);
    }
    char separator = decimalComma ? '.' : ',';
    int fraction = copyWholeDigits(cell, start, end, separator, out);
    if (fraction < 0) {
      return false;
    }
    for (int i = fraction; i < end; i++) {
      if (cell[i] == separator) {
        return false;
      }
      out.append(cell[i] == ',' ? '.' : cell[i]);
    }
    return true;
  }

  /** Returns where the digits end, or -1 if their groups are not of the pattern's size. */
  private int copyWholeDigits(byte[] cell, int from, int to, char separator, ByteBuilder out) {
    int size = prototype.getGroupingSize();
    int groupStart = from;
    int i = from;
    for (; i < to && (cell[i] == separator || (cell[i] >= '0' && cell[i] <= '9')); i++) {
      if (cell[i] != separator) {
        out.append(cell[i]);
      } else if (groupStart == from ? isFirstGroup(cell, from, i) : i - groupStart == size) {
        groupStart = i + 1;
      } else {
        return -1;
      }
    }
    return groupStart == from || i - groupStart == size ? i : -1;
  }

  /** It may be short. It starts with 0 only if the pattern pads it, so 0,125 is not 125. */
  private boolean isFirstGroup(byte[] cell, int from, int to) {
    int size = prototype.getGroupingSize();
    return to > from
        && to - from <= size
        && (cell[from] != '0' || prototype.getMinimumIntegerDigits() > size);
  }

  /** By how many places the point is moved: 2 for a percentage, 3 for per mille, else 0. */
  public int shift() {
    return prototype.getMultiplier() == 100 ? 2 : prototype.getMultiplier() == 1000 ? 3 : 0;
  }

  /** Whether all that it writes is a JSON number, as with {@code 0.00}. */
  public boolean isPlain() {
    return !prototype.isGroupingUsed()
        && prototype.getMinimumIntegerDigits() == 1
        && !prototype.isDecimalSeparatorAlwaysShown()
        && text.chars().allMatch(c -> c == '0' || c == '#' || c == '.');
  }

  /** The most digits after the point that a value can have, where the pattern has no exponent. */
  public int scale() {
    return prototype.getMaximumFractionDigits() + shift();
  }

  @Override
  public String toString() {
    return text;
  }
}
