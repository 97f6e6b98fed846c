package dev.refract.steps.reshape;

import static dev.refract.steps.reshape.Reshapes.run;
import static dev.refract.steps.reshape.Reshapes.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSchema;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What DuckDB cannot vouch for: inferred types, paths, deliberate differences and messages. */
class ExpressionsTest {
  private static final String RECORD =
      """
      {'n': 7, 'price': 19.99, 'cents': 12.10, 'tiny': 1e-300, 's': 'abc', 'none': null, 'empty': [],
       'at': '2024-03-01T23:30:00.5-05:00', 'day': 1, 'key': 2, 'from': 3, 'end': 4, 'a.b': 5,
       'x y': 6, 'user': {'id': 8, 'in': 9}, 'items': [{'sku': 'p'}, {'sku': 'q'}],
       'any': [1, 'two', {'k': [3]}, 'é']}""";

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          price * 3                                 => 59.97
          cents * 2 + 0.1                           => 24.30
          coalesce(none, 0) + price                 => 19.99
          CASE WHEN n < 0 THEN price ELSE 0 END     => 0
          round(price + 0.015, 2)                   => 20.01
          -cents                                    => -12.10
          tiny * 2                                  => 2.0E-300
          CAST(price AS Decimal(6, 3))              => 19.990
          CAST(n > 1 AS int)                        => 1
          CAST(n AS double precision)               => 7.0
          -9223372036854775808                      => -9223372036854775808
          99999999999999999999 + 1                  => 100000000000000000000
          day + key + from + "end"                  => 10
          "a.b" + a.b + `x y`                       => 16
          USER.ID + user.in                         => 17
          items[0].sku || items[-1].sku             => 'pq'
          items[2].sku                              => null
          length(items) + length(any[3])            => 3
          any[0] + any[2].k[0]                      => 4
          any[2]['k']                               => [3]
          upper(any[1])                             => 'TWO'
          none > 1 OR none LIKE 'a' OR none.a[0]    => null
          empty[0].sku                              => null
          n = '7'                                   => true
          s || n + 1                                => 'abc8'
          'it''s' /* why */ || '\\' -- rest         => 'it's\\\\'
          date(at)                                  => '2024-03-02'
          at > '2024-03-02'                         => true
          at = '2024-03-02T04:30:00.500Z'           => true
          coalesce(at, '2000-01-01') > '2024-03-02' => true
          CAST(n AS DECIMAL(38,18)) * CAST(20 AS DECIMAL(38,18)) = 140 => true
          at < '2024-04'                            => true
          epoch(at)                                 => 1709353800.5
          epoch(date(at))                           => 1709337600
          coalesce(date(none), '2024-01-01')        => '2024-01-01'
          date(at) - '2024-02-28'                   => 3
          n = 7 OR 1 / 0 > 1                        => true
          n / 0                                     => bad: division by zero
          price % 0.0                               => bad: division by zero
          9223372036854775807 + n                   => bad: overflow
          abs(-9223372036854775808)                 => bad: overflow
          1e300 / tiny                              => bad: overflow
          CAST(n * 100 AS DECIMAL(4,2))             => bad: overflow
          CAST(1.25 AS DECIMAL(4,1))                => bad: 1.25 would lose digits
          CAST(price AS BIGINT)                     => bad: found "19.99", expected Long
          CAST(n * 100 AS TINYINT)                  => bad: found "700", expected Byte
          CAST(9007199254740993 AS DOUBLE)          => bad: "9007199254740993" would lose digits
          any[1] > 1                                => bad: found "two"
          year(s)                                   => bad: found "abc"
          """)
  void evaluates(String expression, String expected) {
    String found = run(select(expression + "\n AS v"), RECORD).get(0);
    if (expected.startsWith("bad:")) {
      assertThat(found).startsWith(expected).endsWith("in --select");
    } else {
      assertThat(found).isEqualTo("{'v':" + expected + "}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          n > 1 AND prise > 2              => character 11: there is no field prise; the nearest is price
          s = "abc"                        => Text goes in single quotes
          user.idd = 1                     => there is no field idd; the nearest is id
          items.sku = 'p'                  => --explode the list
          n > 1 AND s > 1                  => character 11: expected a number, but found String
          n                                => expected true or false, but found Long
          n = 'x'                          => 'x' is no
          date(at) = DATE '2024-02-30'     => '2024-02-30' is no LocalDate
          date(at) = DATE '2024-02-03 10:00' => is no LocalDate
          user = user                      => cannot compare a record
          any[0] = any[1]                  => cannot compare Json
          CAST(at AS TIMESTAMP) - 1 > 0    => epoch(x) for seconds
          CAST(n AS NUMBR) = 1             => there is no type NUMBR
          CAST(n AS DATE) IS NULL          => cannot make LocalDate of Long
          lowr(s) = 'a'                    => there is no function lowr; the nearest is lower
          substr(s) = 'a'                  => substr takes 2 or 3 arguments, not 1
          round(price, n) = 1              => argument 2 must be a constant
          regexp_extract(s, '(') = ''      => is no regular expression
          regexp_extract(s, 'a', 1) = ''   => argument 3 must be from 0 to 0
          items[n].sku = ''                => takes a whole number or a key
          lag(n) = 1                       => lag needs sorted groups
          row_number() OVER () = 1         => leave out OVER
          lag(n) OVER (ORDER BY user.) = 1 => leave out OVER
          n - INTERVAL '30' MINUTE > 1     => there are no intervals
          count(*) > 1                     => a job for a SQL engine
          sum(DISTINCT n) > 1              => a job for a SQL engine
          n IN (SELECT n FROM t)           => a job for a SQL engine
          EXISTS (SELECT 1)                => a job for a SQL engine
          n = 1 JOIN t ON true             => a job for a SQL engine
          n // 2 = 1                       => unexpected /
          n = 1; DROP TABLE t              => unexpected ;
          n = 1 && true                    => write AND, OR or NOT
          s = 'abc                         => character 5: this quote is never closed
          n = 1 n                          => character 7: unexpected n
          n = 1 AND                        => ends too soon
          (n = 1                           => ends too soon
          ~ ~                              => ends too soon
          end = 4                          => double quotes
          n IN ()                          => IN takes 2 or more
          (n, n) = (1, 2)                  => not supported
          n IS TRUE                        => not supported
          """)
  void refuses(String condition, String message) {
    assertRefused(condition, message);
  }

  @Test
  void doesNotOrderSpeltValuesAsText() {
    String[] records = {"{'d': '12/5/2023'}", "{'d': '1/15/2024'}"};
    assertThatThrownBy(() -> run(Where.parse("d > '1/1/2024'"), records))
        .hasMessageContaining("\"format\"");
    assertThat(run(Where.parse("d = '12/5/2023' OR CAST(d AS VARCHAR) > '2'"), records)).hasSize(1);
  }

  @Test
  void pointsAtTheMistake() {
    assertRefused("n > 1\nAND prise > 2", "\n  n > 1 AND prise > 2\n            ^");
  }

  @Test
  void limitsLengthAndDepthButNotLists() {
    assertRefused("s = '" + "a".repeat(100_000) + "'", "limit of 100000 characters");
    assertRefused("(".repeat(5000) + "true" + ")".repeat(5000), "deeper than the limit of 100");
    assertRefused("NOT ".repeat(20_000) + "true", "deeper than the limit of 100");
    assertRefused("n" + "+1".repeat(20_000) + "=0", "deeper than the limit of 100");
    assertRefused("items" + "[0]".repeat(20_000), "deeper than the limit of 100");
    assertThat(run(Where.parse("abs(".repeat(98) + "n" + ")".repeat(98) + "=7"), RECORD))
        .hasSize(1);
    List<String> numbers = IntStream.range(0, 3000).mapToObj(String::valueOf).toList();
    assertThat(run(Where.parse("n IN (" + String.join(",", numbers) + ")"), RECORD)).hasSize(1);
    String equalities = numbers.stream().map(i -> "n = " + i).collect(Collectors.joining(" OR "));
    assertThat(run(Where.parse(equalities), RECORD)).hasSize(1);
  }

  @Test
  void keepsTheSignOfADecimalThatIsTooSmallForADouble() {
    String tiny = "0." + "0".repeat(400) + "1";

    assertThat(run(select("abs(-" + tiny + ") > 0 AS v"), RECORD)).containsExactly("{'v':true}");
    assertThat(run(select("CAST(" + tiny + " AS BOOLEAN) AS v"), RECORD))
        .containsExactly("{'v':true}");
  }

  @Test
  void computesTimesInTheSchemasZone() {
    RecordSchema schema =
        RecordSchema.parse(
            """
            {"timeZone": "America/New_York", "fields": [{"name": "at", "type": "Timestamp"},
              {"name": "f", "type": "Float"}, {"name": "d", "type": "Date", "format": "MM/dd/yy"}]}""");
    assertThat(
            run(
                schema,
                select(
                    "date(at) AS a, hour(at) AS h, at >= d AS later, epoch(d) AS e, f = 0.1 AS f"),
                "{'at': '2024-03-10T04:59:59Z', 'd': '03/10/24', 'f': 0.1}",
                "{'at': '2024-03-10T07:00:00Z', 'd': '2024-03-10T12:00:00'}",
                "{'at': '2024-03-10T06:59:59Z', 'd': '07/01/24'}"))
        .containsExactly(
            "{'a':'2024-03-09','h':23,'later':false,'e':1710046800,'f':true}",
            "{'a':'2024-03-10','h':3,'later':true,'e':1710046800,'f':null}",
            "{'a':'2024-03-10','h':1,'later':false,'e':1719806400,'f':null}");
  }

  private static void assertRefused(String condition, String message) {
    assertThatThrownBy(() -> run(Where.parse(condition), RECORD))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageStartingWith("--where, character ")
        .hasMessageContaining(message);
  }
}
