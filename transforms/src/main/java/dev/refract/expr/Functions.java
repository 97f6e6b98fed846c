package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.text.Typos;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Every operator and function, with the number of operands that it takes. */
final class Functions {
  static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");
  static final Set<String> GROUP_FUNCTIONS =
      Set.of("row_number", "lag", "first_value", "running_sum");

  private static final Set<String> AGGREGATES =
      Set.of("count sum avg min max median stddev any_value array_agg string_agg list".split(" "));
  private static final int MANY = Integer.MAX_VALUE;

  private record Entry(int least, int most, Function<Arguments, Term> compiler) {
    String describeArity() {
      String more = most == least ? "" : " or " + (most == MANY ? "more" : most);
      return least + more + (most == 1 ? " argument" : " arguments");
    }
  }

  private static final Map<String, Entry> TABLE = new TreeMap<>();

  static {
    COMPARISONS.forEach(name -> add(name, 2, 2, args -> Conditions.compare(name, args)));
    add("AND", 2, MANY, args -> Conditions.junction(false, args));
    add("OR", 2, MANY, args -> Conditions.junction(true, args));
    add("NOT", 1, 1, Conditions::not);
    add("IS NULL", 1, 1, Conditions::isNull);
    add("IN", 2, MANY, Conditions::in);
    add("BETWEEN", 3, 3, Conditions::between);
    add("LIKE", 2, 3, Patterns::like);
    add("CASE", 3, MANY, Choices::searchedCase);
    add("CASE OF", 4, MANY, Choices::simpleCase);
    add("+", 2, 2, Arithmetic::add);
    add("-", 2, 2, Arithmetic::subtract);
    add("*", 2, 2, Arithmetic::multiply);
    add("/", 2, 2, Arithmetic::divide);
    add("%", 2, 2, Arithmetic::remainder);
    add("UNARY +", 1, 1, args -> args.number(0));
    add("UNARY -", 1, 1, Arithmetic::negate);
    add("||", 2, MANY, Texts::concat);

    add("coalesce", 1, MANY, Choices::coalesce);
    add("nullif", 2, 2, Choices::nullif);
    add("lower", 1, 1, args -> Texts.changeCase(args, Character::toLowerCase));
    add("upper", 1, 1, args -> Texts.changeCase(args, Character::toUpperCase));
    add("trim", 1, 1, Texts::trim);
    add("length", 1, 1, Texts::length);
    add("substr", 2, 3, Texts::substr);
    add("replace", 3, 3, Texts::replace);
    add("regexp_extract", 2, 3, Patterns::extract);
    add("sha256", 1, 1, Texts::sha256);
    add("round", 1, 2, Arithmetic::round);
    add("abs", 1, 1, Arithmetic::abs);
    add("date", 1, 1, Times::date);
    add("year", 1, 1, args -> Times.partOfDate(args, LocalDate::getYear));
    add("month", 1, 1, args -> Times.partOfDate(args, LocalDate::getMonthValue));
    add("day", 1, 1, args -> Times.partOfDate(args, LocalDate::getDayOfMonth));
    add("hour", 1, 1, Times::hour);
    add("epoch", 1, 1, Times::epoch);
    add("epoch_ms", 1, 1, Times::epochMillis);

    add("row_number", 0, 0, GroupFunction::rowNumber);
    add("lag", 1, 1, GroupFunction::lag);
    add("first_value", 1, 1, GroupFunction::firstValue);
    add("running_sum", 1, 1, GroupFunction::runningSum);
  }

  private Functions() {}

  private static void add(String name, int least, int most, Function<Arguments, Term> compiler) {
    TABLE.put(name, new Entry(least, most, compiler));
  }

  static void checkName(String name, Source source, int at) {
    if (AGGREGATES.contains(name)) {
      throw source.needsSqlEngine(at, "the aggregate " + name);
    } else if (name.equals("exists")) {
      throw source.needsSqlEngine(at, "a subquery");
    }
    List<String> functions = TABLE.keySet().stream().filter(key -> key.matches("[a-z].*")).toList();
    if (!functions.contains(name)) {
      throw source.mistake(
          at,
          "there is no function " + name + "; the nearest is " + Typos.nearest(name, functions));
    }
  }

  static Term compile(String name, Arguments args) {
    Entry entry = TABLE.get(name);
    if (entry == null) {
      throw new ConfigurationException("the operator " + name + " is not supported");
    }
    if (args.size() < entry.least() || args.size() > entry.most()) {
      throw new ConfigurationException(
          name + " takes " + entry.describeArity() + ", not " + args.size());
    }
    return entry.compiler().apply(args);
  }
}
