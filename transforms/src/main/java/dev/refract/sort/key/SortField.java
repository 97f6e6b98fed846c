package dev.refract.sort.key;

import dev.refract.schemas.ConfigurationException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One field to sort by, and its direction.
 *
 * <pre>{@code SortField.parseAll("country, $.visit.time:desc:nulls-first")}</pre>
 *
 * @param path a field's name, a dotted column name or a JSON path
 * @param asText whether values are compared as the text they print as, whatever their type
 */
public record SortField(String path, boolean descending, boolean nullsFirst, boolean asText)
    implements Serializable {
  static final String SUFFIXES = ":asc or :desc, :nulls-first or :nulls-last, and :text";

  private static final Pattern SUFFIX =
      Pattern.compile("(?is)(.*):\\s*(asc|desc|nulls[-_ ]first|nulls[-_ ]last|text)");
  // A comma inside a path's ['quoted name'] separates nothing.
  private static final Pattern ITEM =
      Pattern.compile(
          "(?s)(?:\\[\\s*+'(?:[^'\\\\]|\\\\.)*+'|\\[\\s*+\"(?:[^\"\\\\]|\\\\.)*+\"|[^,])*+");

  /** Reads a comma-separated list. A blank one has no fields. */
  static List<SortField> parseAll(String list) {
    List<SortField> fields = new ArrayList<>();
    Matcher item = ITEM.matcher(list);
    for (int at = 0; !list.isBlank() && at <= list.length() && item.find(at); at = item.end() + 1) {
      fields.add(parse(item.group().strip(), list));
    }
    return List.copyOf(fields);
  }

  private static SortField parse(String item, String list) {
    Set<String> words = new HashSet<>();
    String path = item;
    for (Matcher suffix = SUFFIX.matcher(path); suffix.matches(); suffix.reset(path)) {
      words.add(suffix.group(2).toLowerCase(Locale.ROOT).replaceFirst("nulls.", ""));
      path = suffix.group(1).strip();
    }
    if (path.isEmpty()) {
      throw new ConfigurationException(
          "the sort fields \"" + list + "\" have one with no name; write them as in Id,Time:desc");
    }
    if (words.containsAll(Set.of("asc", "desc")) || words.containsAll(Set.of("first", "last"))) {
      throw new ConfigurationException(
          "the sort field " + item + " contradicts itself; it may end in " + SUFFIXES);
    }
    return new SortField(
        path, words.contains("desc"), words.contains("first"), words.contains("text"));
  }
}
