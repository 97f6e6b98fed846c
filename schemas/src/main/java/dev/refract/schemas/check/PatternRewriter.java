package dev.refract.schemas.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/**
 * Rewrites a regular expression without changing what it matches. It renames the groups, so that a
 * user's name may hold underscores, dots and hyphens, be used twice, and be written as in Python.
 * It also adds a {@link #PROBE} to choices that the matcher can try without reading any text.
 */
final class PatternRewriter {
  private static final String NAME = "[\\p{L}_][\\p{L}\\d_.-]*+";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\k<(?<used>"
              + NAME
              + ")>|\\\\c?.|\\[\\^?]?|\\(\\?P?<(?<defined>"
              + NAME
              + ")>|\\(\\?(?<on>[a-zA-Z]*+)-?(?<off>[a-zA-Z]*+)[:)]|\\(\\??|.");
  private static final Pattern CLASS = Pattern.compile("(?s)\\.|\\\\[dDsSwW]|\\[.*]");

  /**
   * An alternative that never matches. With transparent bounds it asks for the text's length, which
   * {@link BoundedPattern} counts. Without it, {@code (|)(|)...} can run for hours uncounted.
   */
  private static final String PROBE = "|(?!)";

  /** So few choices cannot run away, and ordinary patterns are left as they are. */
  private static final int CHOICES_WITHOUT_PROBE = 8;

  private final Map<String, List<Integer>> numbers = new LinkedHashMap<>();
  private final List<Element> elements = new ArrayList<>();
  private final int flags;

  /** For each open group, the mode outside it. */
  private final Deque<Mode> outerModes = new ArrayDeque<>();

  private Mode mode = new Mode("", false);
  private int groups;
  private int emptyChoices;

  /** Whether the last part of the pattern so far may match the empty string. */
  private boolean endsEmpty = true;

  /** The inline flags in force, and whether they make {@code #} start a comment. */
  private record Mode(String inlineFlags, boolean comments) {}

  /** A token, a comment's token or a whole bracketed class. */
  private record Element(String text, Mode mode, boolean isClass) {}

  PatternRewriter(String regex, int flags) {
    this.flags = flags;
    StringBuilder element = new StringBuilder();
    int openClasses = 0;
    boolean inComment = false;
    for (Matcher token = TOKEN.matcher(regex); token.find(); ) {
      String text = token.group();
      if (inComment || (mode.comments() && text.equals("#"))) {
        inComment = !text.endsWith("\n") && !text.endsWith("\r");
      } else if (text.startsWith("[")) {
        openClasses++;
        endsEmpty = false;
      } else if (openClasses > 0) {
        openClasses -= text.equals("]") ? 1 : 0;
      } else {
        text = probeBefore(token, regex) + rename(token, regex);
      }
      element.append(text);
      if (openClasses == 0 || token.end() == regex.length()) {
        // Not the builder: a third kind of CharSequence would keep the JIT from inlining charAt.
        String whole = element.toString();
        elements.add(new Element(whole, mode, !inComment && CLASS.matcher(whole).matches()));
        element.setLength(0);
      }
    }
  }

  /** A probe if the token ends an alternative, or an optional group, that may match nothing. */
  private String probeBefore(Matcher token, String regex) {
    String text = token.group();
    int at = token.start();
    boolean endsEmptyChoice =
        endsEmpty
            && (text.equals("|")
                || (text.equals(")")
                    && isOptionalMark(regex, at - 1)
                    && isOptionalMark(regex, at + 1)));
    if (!text.equals(")") && !(mode.comments() && text.isBlank())) {
      endsEmpty = text.startsWith("(") || "|?*^$".contains(text);
    }
    return endsEmptyChoice && ++emptyChoices > CHOICES_WITHOUT_PROBE ? PROBE : "";
  }

  private static boolean isOptionalMark(String regex, int index) {
    return regex.startsWith("?", index) || regex.startsWith("*", index);
  }

  boolean hasProbes() {
    return emptyChoices > CHOICES_WITHOUT_PROBE;
  }

  private String rename(Matcher token, String regex) {
    String text = token.group();
    if (text.equals(")") && !outerModes.isEmpty()) {
      mode = outerModes.pop();
    } else if (text.startsWith("(") && !text.endsWith(")")) {
      outerModes.push(mode);
    }
    if (text.equals("(")) {
      groups++;
    } else if (token.group("on") != null) {
      boolean comments =
          (mode.comments() || token.group("on").contains("x")) && !token.group("off").contains("x");
      mode = new Mode(mode.inlineFlags() + text.replace(':', ')'), comments);
    } else if (token.group("defined") != null) {
      numbers.computeIfAbsent(token.group("defined"), name -> new ArrayList<>()).add(++groups);
      return "(?<g" + groups + ">";
    } else if (token.group("used") != null) {
      List<Integer> named = numbers.get(token.group("used"));
      if (named == null) {
        throw new PatternSyntaxException(
            "No group before it is named " + token.group("used"), regex, token.start());
      }
      return "\\k<g" + named.get(0) + ">";
    }
    return text;
  }

  Pattern compile() {
    return Pattern.compile(elements.stream().map(Element::text).collect(joining()), flags);
  }

  /**
   * For ASCII text alone. Each class becomes a list of its members, which the JDK looks up in a
   * table; it reaches other classes through a chain of interface calls.
   */
  Pattern compileForAscii() {
    return Pattern.compile(
        elements.stream()
            .map(element -> element.isClass() ? listMembers(element) : element.text())
            .collect(joining()),
        flags);
  }

  private String listMembers(Element element) {
    Pattern members = Pattern.compile(element.mode().inlineFlags() + element.text(), flags);
    String list =
        IntStream.range(0, 128)
            .filter(c -> members.matcher(Character.toString(c)).matches())
            .mapToObj(c -> "\\x" + HexFormat.of().toHexDigits((byte) c))
            .collect(joining());
    return list.isEmpty() ? element.text() : "[" + list + "]";
  }

  /** The numbers of the groups of each name, in the order of the pattern. */
  Map<String, List<Integer>> numbers() {
    return numbers;
  }
}
