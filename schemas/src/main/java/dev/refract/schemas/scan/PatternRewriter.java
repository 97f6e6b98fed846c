package dev.refract.schemas.scan;

import dev.refract.schemas.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Rewrites a regular expression, without changing what it matches, so that its work can be counted.
 *
 * <p>All that the JDK's matcher shows of its work is its calls to the text. So wherever it could
 * branch or loop without reading a character, and wherever it recurses, it is given a probe: an
 * empty lookahead, which under transparent bounds asks for the text's length.
 *
 * <p>Group names are freed of the JDK's rules on the way: they may hold underscores, dots and
 * hyphens, be used twice, and be written as in Python.
 */
final class PatternRewriter {
  enum Form {
    /** Only the names change. */
    PLAIN,
    PROBED,
    /** Probed, and for ASCII text alone: each class is a list, which the JDK makes a table of. */
    ASCII
  }

  /** What comes before a quantifier. */
  private enum Atom {
    CHARACTER,
    /** One or more characters. */
    TEXT,
    /** Possibly no characters. */
    EMPTY
  }

  private static final String PROBE = "(?=)";
  private static final String NAME = "([\\p{L}_][\\p{L}\\d_.-]*+)";
  private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.");
  private static final Pattern COMMENTS = Pattern.compile("(?:\\s|#.*+)++");
  private static final Pattern QUANTIFIER = Pattern.compile("[?*+]|\\{[^}]*+}");
  private static final Pattern QUANTIFIER_MODE = Pattern.compile("[?+]");
  private static final Pattern NAMED = Pattern.compile("\\?P?<" + NAME + ">");
  private static final Pattern LOOKAROUND = Pattern.compile("\\?(<)?[=!]");
  private static final Pattern FLAGS = Pattern.compile("\\?(?:>|([a-zA-Z]*+)-?([a-zA-Z]*+)([:)]))");
  private static final Pattern REFERENCE = Pattern.compile("\\\\k<" + NAME + ">");
  private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\(?:b\\{g}|[bBAGzZ])");
  private static final Pattern SEQUENCE = Pattern.compile("\\\\[RX]");
  private static final Pattern CLASS =
      Pattern.compile("\\.|\\\\(?:[dDsSwWhHvV]|[pP](?:\\{[^}]*+}|.))");
  private static final Pattern LITERAL = Pattern.compile("(?s)\\\\(?:[xN]\\{[^}]*+}|c?.)|.");

  private final String source;
  private final int flags;
  private final Form form;
  private final Matcher token;
  private final StringBuilder out = new StringBuilder();
  private final Map<String, List<Integer>> groups = new LinkedHashMap<>();
  private int at;
  private int depth;
  private int groupCount;
  private int longestRepeated;
  private String inlineFlags = "";
  private boolean comments;

  /** Where the content of the group just read starts in the output; -1 after any other atom. */
  private int content;

  PatternRewriter(String regex, int flags, Form form) {
    this.source =
        QUOTED
            .matcher(regex)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1) == null ? found.group() : escape(found.group(1))));
    this.flags = flags;
    this.form = form;
    this.token = LITERAL.matcher(source);
    alternatives();
    out.append(source, at, source.length());
  }

  Matcher compile() {
    return Pattern.compile(out.toString(), flags).matcher("").useTransparentBounds(true);
  }

  Map<String, List<Integer>> groups() {
    return Collections.unmodifiableMap(groups);
  }

  /** The length of the longest part whose repeats make the matcher recurse; 0 if there is none. */
  int longestRepeated() {
    return longestRepeated;
  }

  /** Reads up to a closing parenthesis, and says whether that may match no characters. */
  private boolean alternatives() {
    Deque<Integer> starts = new ArrayDeque<>();
    int empty = 0;
    do {
      starts.push(out.length());
      boolean mayBeEmpty = true;
      while (skipComments() && !isAt('|') && !isAt(')')) {
        mayBeEmpty &= quantified();
      }
      empty += mayBeEmpty ? 1 : 0;
    } while (copy('|'));
    if (empty > 1 && form != Form.PLAIN) {
      starts.forEach(start -> out.insert(start, PROBE));
    }
    return empty > 0;
  }

  private boolean quantified() {
    int sourceStart = at;
    int start = out.length();
    Atom atom = atom();
    int end = out.length();
    skipComments();
    if (!copy(QUANTIFIER)) {
      return atom == Atom.EMPTY;
    }
    String quantifier = token.group();
    boolean possessive = skipComments() && copy(QUANTIFIER_MODE) && token.group().equals("+");
    boolean recurses = atom != Atom.CHARACTER && !possessive && !quantifier.equals("?");
    if (recurses) {
      longestRepeated = Math.max(longestRepeated, at - sourceStart);
    }
    if ((recurses || atom == Atom.EMPTY) && form != Form.PLAIN) {
      // Inside a group, since the JDK does not rewind a capture that is nested in a repeat.
      if (content >= 0) {
        out.insert(end - 1, ')').insert(content, PROBE + "(?:");
      } else {
        out.insert(end, ')').insert(start, "(?:" + PROBE);
      }
    }
    return atom == Atom.EMPTY || quantifier.matches("[?*]|\\{[0\\s]*+[,}].*");
  }

  private Atom atom() {
    content = -1;
    int start = out.length();
    if (copy('(')) {
      return group();
    }
    // The JDK takes a count with nothing before it for a repeat of the empty string.
    if (isAt('{') || copy(ANCHOR) || backReference()) {
      if (isAt('{') && start == out.length() && !find(QUANTIFIER)) {
        copy('{');
      }
      return Atom.EMPTY;
    }
    if (copy(SEQUENCE)) {
      return Atom.TEXT;
    }
    if (!bracketedClass() && !copy(CLASS)) {
      copy(LITERAL);
    } else if (form == Form.ASCII) {
      listMembers(start);
    }
    return Atom.CHARACTER;
  }

  private Atom group() {
    if (++depth > Limits.NESTING) {
      throw new PatternSyntaxException(
          "Groups nest deeper than the limit of " + Limits.NESTING, source, at);
    }
    String outerFlags = inlineFlags;
    boolean outerComments = comments;
    skipComments();
    boolean looks = copy(LOOKAROUND);
    boolean looksBehind = looks && token.group(1) != null;
    if (!looks && copy(FLAGS)) {
      if (token.group(3) != null) {
        inlineFlags += "(" + token.group().replace(':', ')');
        comments = (comments || token.group(1).contains("x")) && !token.group(2).contains("x");
      }
      if (")".equals(token.group(3))) {
        depth--;
        return Atom.EMPTY;
      }
    } else if (!looks) {
      capture();
    }
    int start = out.length();
    boolean mayBeEmpty = alternatives();
    if (looksBehind && form != Form.PLAIN) {
      out.insert(start, PROBE + "(?:").append(')');
    }
    copy(')');
    depth--;
    inlineFlags = outerFlags;
    comments = outerComments;
    content = looks ? -1 : start;
    return looks || mayBeEmpty ? Atom.EMPTY : Atom.TEXT;
  }

  private void capture() {
    groupCount++;
    if (find(NAMED)) {
      at = token.end();
      groups.computeIfAbsent(token.group(1), name -> new ArrayList<>()).add(groupCount);
      out.append("?<g").append(groupCount).append('>');
    }
  }

  private boolean backReference() {
    if (find(REFERENCE)) {
      List<Integer> named = groups.get(token.group(1));
      if (named == null) {
        throw new PatternSyntaxException(
            "No group before it is named " + token.group(1), source, at);
      }
      at = token.end();
      out.append("\\k<g").append(named.get(0)).append('>');
      return true;
    }
    if (!isAt('\\') || digitAt(at + 1) < 1) {
      return false;
    }
    // A further digit belongs to the number only while there is such a group.
    int number = digitAt(at + 1);
    int end = at + 2;
    while (digitAt(end) >= 0 && number * 10 + digitAt(end) <= groupCount) {
      number = number * 10 + digitAt(end++);
    }
    out.append(source, at, end);
    at = end;
    return true;
  }

  private boolean bracketedClass() {
    if (!isAt('[')) {
      return false;
    }
    int open = 0;
    do {
      if (copy('[')) {
        open++;
        copy('^');
        skipComments();
        copy(']');
      } else if (copy(']')) {
        open--;
      } else {
        copy(LITERAL);
      }
    } while (open > 0 && skipComments());
    return true;
  }

  /** Replaces the class that ends the output by the ASCII characters in it, if there are any. */
  private void listMembers(int start) {
    Matcher member = Pattern.compile(inlineFlags + out.substring(start), flags).matcher("");
    StringBuilder members = new StringBuilder();
    for (char c = 0; c < 0x80; c++) {
      if (member.reset(String.valueOf(c)).matches()) {
        members.append(c);
      }
    }
    if (!members.isEmpty()) {
      out.replace(start, out.length(), "[" + escape(members.toString()) + "]");
    }
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x80 || Character.isLetter(c)) {
        escaped.append(c);
      } else {
        escaped.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      }
    }
    return escaped.toString();
  }

  /** Steps over what the flag x makes no part of the pattern, and says whether anything follows. */
  private boolean skipComments() {
    if (comments) {
      copy(COMMENTS);
    }
    return at < source.length();
  }

  private int digitAt(int index) {
    return index < source.length() ? "0123456789".indexOf(source.charAt(index)) : -1;
  }

  private boolean isAt(char c) {
    return at < source.length() && source.charAt(at) == c;
  }

  private boolean find(Pattern pattern) {
    return token.usePattern(pattern).region(at, source.length()).lookingAt();
  }

  private boolean copy(char c) {
    if (!isAt(c)) {
      return false;
    }
    out.append(c);
    at++;
    return true;
  }

  private boolean copy(Pattern pattern) {
    if (!find(pattern)) {
      return false;
    }
    out.append(source, at, token.end());
    at = token.end();
    return true;
  }
}
