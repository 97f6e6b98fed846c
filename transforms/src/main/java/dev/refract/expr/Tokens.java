package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The words of an expression, and a masked copy of them for JSqlParser.
 *
 * <p>JSqlParser knows many dialects at once. It would take fields called {@code day} or {@code key}
 * for keywords, split {@code "a.b"} at its dot, and drop {@code // 2} as a comment. So it sees only
 * our keywords and operators. Every name and constant is replaced by its index in this list, and
 * each token has a line to itself, so that a line number is an index too.
 */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skipped>\\s++|--[^\\n]*+|/\\*(?s:.*?)\\*/)"
              + "|(?<TEXT>(?:'[^']*+')++)"
              + "|(?<QUOTED>(?:\"[^\"]*+\")++|(?:`[^`]*+`)++)"
              + "|(?<NUMBER>(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)"
              + "|(?<WORD>[\\p{L}_][\\p{L}\\p{N}\\p{M}_$]*+)"
              + "|(?<SYMBOL><>|<=|>=|!=|==|\\|\\||[-+*/%=<>(),.\\[\\]])");

  private static final Set<String> KEYWORDS =
      Set.of("AND OR NOT IS NULL IN BETWEEN LIKE CASE WHEN THEN ELSE END AS TRUE FALSE".split(" "));
  private static final Set<String> QUERY_WORDS =
      Set.of("SELECT", "FROM", "JOIN", "GROUP", "HAVING", "UNION", "DISTINCT");

  /** Without the blank, JSqlParser takes empty lines, or a / by itself, for a statement's end. */
  private static final String LINE_END = "\n ";

  enum Category {
    TEXT,
    QUOTED,
    NUMBER,
    WORD,
    SYMBOL
  }

  record Token(Category category, int at, String image) {
    /** The text without its quotes. */
    String value() {
      if (category != Category.TEXT && category != Category.QUOTED) {
        return image;
      }
      String quote = image.substring(0, 1);
      return image.substring(1, image.length() - 1).replace(quote + quote, quote);
    }
  }

  private final Source source;
  private final List<Token> tokens = new ArrayList<>();

  Tokens(Source source) {
    this.source = source;
    String text = source.text();
    if (text.length() > Source.MAX_LENGTH) {
      throw source.mistake(
          Source.MAX_LENGTH, "the text is past the limit of " + Source.MAX_LENGTH + " characters");
    }
    Matcher matcher = TOKEN.matcher(text);
    for (int at = 0; at < text.length(); at = matcher.end()) {
      if (!matcher.region(at, text.length()).lookingAt()) {
        throw strayCharacter(at);
      }
      for (Category category : Category.values()) {
        if (matcher.start(category.name()) >= 0) {
          tokens.add(new Token(category, at, matcher.group()));
        }
      }
    }
  }

  private ConfigurationException strayCharacter(int at) {
    String found = Character.toString(source.text().codePointAt(at));
    return source.mistake(
        at,
        switch (found) {
          case "'", "\"", "`" -> "this quote is never closed";
          case "&", "|", "!" -> "unexpected " + found + "; write AND, OR or NOT";
          case ":" -> "unexpected :; to change a type, write CAST(x AS type)";
          default -> "unexpected " + found + "; put a name that holds it in double quotes";
        });
  }

  /** The token that a mask such as {@code n7}, {@code '7'} or {@code 7} stands for. */
  Token unmask(String mask) {
    return tokens.get(Integer.parseInt(mask.replaceAll("\\D", "")));
  }

  /** Where the token on a line of the masked text starts. */
  int startOfLine(int line) {
    return line > tokens.size() ? source.text().length() : tokens.get(line - 1).at();
  }

  String textOfLines(int first, int last) {
    int end = startOfLine(last) + tokens.get(last - 1).image().length();
    return source.text().substring(startOfLine(first), end);
  }

  String mask() {
    StringBuilder masked = new StringBuilder();
    Deque<String> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      String mask = mask(i);
      if (mask.equals("(") && word(i - 1).equals("CAST")) {
        // Without brackets of its own, JSqlParser refuses a condition as the operand.
        open.push("CAST");
        mask = "((";
      } else if (mask.equals("AS") && "CAST".equals(open.peek())) {
        mask = ") AS n" + (i + 1);
        for (int last = joinTypeName(i + 1); i < last; i++) {
          mask += LINE_END;
        }
      } else if (mask.equals("CASE") && !word(i + 1).equals("WHEN")) {
        // Likewise, it would read CASE -x as a field called CASE, less x.
        open.push("SUBJECT");
        mask = "CASE (";
      } else if (mask.equals("WHEN") && "SUBJECT".equals(open.peek())) {
        open.pop();
        open.push("CASE");
        mask = ") WHEN";
      } else if (mask.equals("(") || mask.equals("[") || mask.equals("CASE")) {
        open.push(mask);
      } else if (mask.equals(")") || mask.equals("]") || mask.equals("END")) {
        open.poll();
      }
      if (open.size() > Source.MAX_DEPTH) {
        throw source.tooDeep(tokens.get(i).at());
      }
      masked.append(mask).append(LINE_END);
    }
    return masked.toString();
  }

  private String mask(int index) {
    return switch (tokens.get(index).category()) {
      case TEXT -> "'" + index + "'";
      case NUMBER -> String.valueOf(index);
      case QUOTED -> "n" + index;
      case WORD -> isKeyword(index) ? word(index) : "n" + index;
      case SYMBOL -> word(index).equals("==") ? "=" : word(index);
    };
  }

  private boolean isKeyword(int index) {
    String before = word(index - 1);
    String after = word(index + 1);
    if (before.equals(".") || before.equals("AS")) {
      return false;
    }
    return switch (word(index)) {
      case "CAST" -> after.equals("(");
      case "EXCLUDE", "EXCEPT" -> before.equals("*") && after.equals("(");
      case "DATE", "TIMESTAMP", "ESCAPE" -> after.startsWith("'");
      default -> KEYWORDS.contains(word(index));
    };
  }

  /** Makes one token of a type's name, such as DECIMAL(12, 2). Returns its last token's index. */
  private int joinTypeName(int first) {
    int end = first;
    for (int depth = 0; end < tokens.size() && (depth > 0 || !word(end).equals(")")); end++) {
      if (word(end).equals("(")) {
        depth++;
      } else if (word(end).equals(")")) {
        depth--;
      }
    }
    if (end == first) {
      throw unexpected(first + 1);
    }
    tokens.set(
        first, new Token(Category.WORD, tokens.get(first).at(), textOfLines(first + 1, end)));
    return end - 1;
  }

  private String word(int index) {
    return index < 0 || index >= tokens.size()
        ? ""
        : tokens.get(index).image().toUpperCase(Locale.ROOT);
  }

  /** Explains why the parser stopped at a line of the masked text. */
  ConfigurationException unexpected(int line) {
    int index = line - 1;
    int at = startOfLine(line);
    if (index >= tokens.size()) {
      return source.mistake(at, "the expression ends too soon");
    }
    if (QUERY_WORDS.contains(word(index)) || QUERY_WORDS.contains(word(index - 1))) {
      return source.needsSqlEngine(at, "a subquery, a join or an aggregate");
    }
    if (word(index - 1).equals("INTERVAL")) {
      return source.mistake(
          at, "there are no intervals; compare seconds, as in epoch(a) - epoch(b) > 1800");
    }
    if (IntStream.rangeClosed(0, index).anyMatch(i -> word(i).equals("OVER"))) {
      return source.mistake(
          at, "leave out OVER: sort's --group-by and --order-by give the groups and their order");
    }
    boolean reserved = KEYWORDS.contains(word(index));
    return source.mistake(
        at,
        "unexpected "
            + tokens.get(index).image()
            + (reserved ? "; a field of that name needs double quotes" : ""));
  }
}
