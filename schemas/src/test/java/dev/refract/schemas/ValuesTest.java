package dev.refract.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.schemas.text.TextReader;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Integer   |                       | "12"                      | 12
      integer   |                       | 12.0                      | 12
      Integer   |                       | " +012 "                  | 12
      Integer   |                       | -0                        | 0
      Integer   |                       | 1.2e3                     | 1200
      Integer   |                       | ""                        |
      Long      |                       | 9007199254740993          | 9007199254740993
      Long      |                       | -9223372036854775808      | -9223372036854775808
      Decimal   |                       | 12.10                     | 12.10
      Decimal   |                       | 1e3                       | 1000
      Decimal   |                       | 0.1234567890123456789012  | 0.1234567890123456789012
      Float     |                       | 0.1                       | 0.1
      Float     |                       | 3.4028235E38              | 3.4028235E38
      Double    |                       | 10000                     | 10000.0
      Double    |                       | 10000000.0                | 1.0E7
      Double    |                       | 0.0001                    | 1.0E-4
      Double    |                       | 2e23                      | 2.0E23
      Double    |                       | 0.10000000000000001       | 0.1
      Double    |                       | "-Infinity"               | -Infinity
      Boolean   |                       | "YES"                     | true
      Boolean   |                       | 0                         | false
      Boolean   | 'trueValue':'set'     | "Set"                     | true
      Character |                       | "😀"                      | 😀
      String    |                       | 1.50e0                    | 1.50e0
      String    |                       | ""                        | ``
      String    |                       | "\\u00e9\\ud83d\\ude00"   | é😀
      String    |                       | { "a" : [1, "b c"] }      | {"a":[1,"b c"]}
      Json      |                       | "x"                       | "x"
      Bytes     |                       | "AAH/"                    | AAH/
      Date      |                       | "3/2/2024"                | 03/02/2024
      Date      | 'format':'dd/MM/yyyy' | "2024-02-29T23:30-01:00"  | 01/03/2024
      Decimal(6,2) |                    | 12.5                      | 12.50
      Date      |                       | 1709251200000             | 01/03/2024
      Date      | 'epoch':'seconds'     | 86400                     | 02/01/1970
      Timestamp | 'epoch':'seconds'     | 1709287200                | 2024-03-01T10:00:00Z
      Timestamp | 'epoch':'seconds'     | "1709287200.25"           | 2024-03-01T10:00:00.250Z
      Timestamp | 'epoch':'seconds'     | -0.25                     | 1969-12-31T23:59:59.750Z
      Timestamp | 'epoch':'seconds'     | "2024-03-01T10:00Z"       | 2024-03-01T10:00:00Z
      Timestamp | 'epoch':'micros'      | 1709287200000001          | 2024-03-01T10:00:00.000001Z
      Timestamp | 'epoch':'nanos'       | 17092872000000000001      | 2511-08-27T04:00:00.000000001Z
      Timestamp |                       | 0                         | 1970-01-01T00:00:00Z
      Timestamp |                       | -100000000000             | 1966-10-31T14:13:20Z
      Double    | 'format':'0.00'       | 12.5                      | 12.50
      Double    | 'format':'0.00'       | "NaN"                     | NaN
      Double    | 'format':'0.0%'       | "12.5%"                   | 12.5%
      Double    | 'format':'0.0%','maxValue':1 | 0.07               | 7.0%
      Double    | 'format':'0.##E0'     | 1250                      | 1.25E3
      Decimal   | 'format':'$#,##0.00'  | "-$1,200.5"               | -$1,200.50
      Decimal   | 'format':'$#,##0.00'  | "1,200"                   | $1,200.00
      Long      | 'format':'#,##0;(#)'  | "(1,234,567)"             | (1,234,567)
      Integer   | 'format':'00000'      | "00042"                   | 00042
      Boolean   | 'format':'oui/non'    | true                      | oui
      Boolean   | 'format':'oui/non'    | "NON"                     | non
      UInt8     |                       | 255                       | 255
      LocalTime(3) |                    | "10:00:00.5"              | 10:00:00.500
      Date      | 'format':'yyyyMMdd'   | 20240229                  | 20240229
      Timestamp | 'format':'HH:mm:ss[.SSSSSS]' | "10:00:01"         | 10:00:01.000000
      Timestamp | 'format':'HH:mm:ss[.SSSSSS]' | "10:00:01.25"      | 10:00:01.250000
      Timestamp | 'format':'yyyy-MM-dd[ HH]'   | "2024-03-01 17"    | 2024-03-01 17
      Timestamp | 'format':'MMM d HH:mm'       | "Mar  1 17:05"     | Mar 1 17:05
      Timestamp | 'format':'dd.MM.yy HH:mm z'  | "01.07.68 10:00 PDT" | 01.07.68 17:00 UTC
      Timestamp | 'format':'dd.MM.yy HH:mm z'  | "01.07.24 10:00 GMT+01:00" | 01.07.24 09:00 UTC
      Timestamp | 'format':'dd.MM.yy HH:mm VV' | "01.07.24 10:00 Europe/Zurich" | 01.07.24 08:00 Z
      Timestamp | 'format':'dd.MM.yy HH:mmXXX' | "01.07.24 10:00+0530" | 01.07.24 04:30Z
      Timestamp | 'format':'dd.MM.yy HH:mm Z'  | "01.07.24 10:00 +05:30" | 01.07.24 04:30 +0000
      Timestamp |                       | "2024-01-01 10:00 EST"    | 2024-01-01T15:00:00Z
      Date      | 'format':'yyyy-dd-MM' | "2024-01-02"              | 2024-01-02
      Date      | 'format':'yyyy-dd-MM' | "2024-01-02T00:00Z"       | 2024-02-01
      Date      | 'format':'YYYY-ww-e'  | "2024-03-01T00:00Z"       | 2024-09-6
      Date      | 'format':'yyyy-MM-ddXXX' | "2024-03-01+09:00"     | 2024-03-01Z
      Date      | 'format':'d MMM yy'   | "5 JANUARY 99"            | 5 Jan 99
      Date      | 'format':'yyyy hh:mm' | "2024 13:05"              | 2024 13:05
      Timestamp |                       | "1970-01-01 00:00:01.000001Z" | 1970-01-01T00:00:01.000001Z
      Timestamp |                       | 1709287200001             | 2024-03-01T10:00:00.001Z
      Integer   | 'minValue':'1','maxValue':1 | 1                   | 1
      String    | 'length':2,'pattern':'é.'   | "é😀"               | é😀
      """)
  void reads(String type, String constraints, String json, String printed) {
    assertThat(Cells.text(type, constraints, json)).isEqualTo(printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Integer   |                       | 12.5                      | whole number
      Integer   |                       | 2147483648                | 32 bits
      Short     |                       | -32769                    | 16 bits
      Long      |                       | 9223372036854775808       | 64 bits
      Long      |                       | 1e999999999               | 64 bits
      Long      |                       | true                      | expected Long
      Long      |                       | [1]                       | expected Long
      Double    |                       | "1,5"                     | decimal comma
      Double    |                       | 1e400                     | lose digits
      Double    |                       | 1e-400                    | lose digits
      Double    |                       | 9007199254740993          | lose digits
      Double    |                       | "0x10"                    | expected Double
      Float     |                       | 16777217                  | lose digits
      Decimal   |                       | 1e999999999               | limit of 1000 digits
      Boolean   |                       | 2                         | expected Boolean
      Character |                       | "ab"                      | exactly one
      String    |                       | "\\ud800"                 | surrogate
      Bytes     |                       | "*"                       | base64
      Date      |                       | "30/02/2024"              | FEBRUARY 30
      Date      |                       | "2024-02-29T23:30-01:00"  | time of day
      Decimal(6,2) |                    | 12.505                    | Decimal(6,2)
      Date      | 'format':'d MMM yyyy' | "30 Feb 2024"             | FEBRUARY 30
      Date      | 'format':'E d/M/yyyy' | "Mon 1/3/2024"            | DayOfWeek
      Timestamp | 'format':'d/M/yy H z' | "1/3/24 10 IST"           | expected Timestamp
      Timestamp |                       | 1709287200                | unit is not known
      Timestamp |                       | 100000000000000           | unit is not known
      Timestamp |                       | -9223372036854775808      | unit is not known
      Timestamp | 'epoch':'seconds'     | 1709287200000             | out of range
      Timestamp(3) | 'epoch':'micros'   | 1                         | finer
      Date      | 'epoch':'seconds'     | 1709287200                | time of day
      Double    | 'format':'0.00'       | 12.505                    | would be rounded
      Double    | 'format':'0.00'       | 0.00001                   | would be rounded
      Double    | 'format':'0.#E0'      | 1250                      | would be rounded
      Double    | 'format':'0%'         | "50"                      | as 0%
      Decimal   | 'format':'#,##0.00'   | "12,50"                   | as #,##0.00
      Decimal   | 'format':'#,##0.00'   | "0,125"                   | as #,##0.00
      Decimal   | 'format':'#,##0.00'   | "1.299,99"                | as #,##0.00
      Decimal   | 'format':'0.00'       | "1,299"                   | as 0.00
      Decimal   | 'format':'$0.00'      | "-$-1"                    | as $0.00
      Double    |                       | 999999999999999.99        | lose digits
      UInt8     |                       | 256                       | no sign
      UInt64    |                       | -1                        | no sign
      Uuid      |                       | "1-2-3-4-5"               | UUID
      Date      |                       | "01/02/24"                | dd/MM/yyyy
      Date      |                       | "86400000"                | dd/MM/yyyy
      Date      | 'format':'yyyyMMdd'   | 86400000000               | yyyyMMdd
      Date      | 'format':'d MMM yyyy' | "1  2024"                 | expected Date
      Date      | 'format':'yyyy HH'    | "2024-01-01T00:00:00.0001Z" | finer
      String    | 'required':'true'     | null                      | required
      String    | 'equals':'a'          | "b"                       | equals a
      String    | 'pattern':'a'         | "ab"                      | pattern a
      String    | 'pattern':'.*','maxLength':1 | "ab"               | maxLength 1
      String    | 'minLength':1         | ""                        | minLength 1
      Fixed(2)  | 'maxLength':1         | "gIA="                    | being 2 long
      Double    | 'minValue':0          | "NaN"                     | minValue 0
      Long      | 'minValue':0,'maxValue':9007199254740992 | 9007199254740993 | maxValue
      String    | 'pattern':'(.*a){25}' | "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!" | budget
      """)
  void refuses(String type, String constraints, String json, String reason) {
    assertThatThrownBy(() -> Cells.text(type, constraints, json))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aDecimalCommaSwapsTheMarksOfAFormat() {
    Value value =
        new Value(
            Cells.schema("{'name':'v','type':'Decimal','format':'#,##0.00'}").type().member(0));
    TextReader reader = new TextReader(true);
    reader.read("1.299,99".getBytes(UTF_8), 0, 8, value);
    assertThat(value.getDecimal()).isEqualTo("1299.99");
    assertThatThrownBy(() -> reader.read("12.50".getBytes(UTF_8), 0, 5, value))
        .hasMessageContaining("marks swapped");
  }

  @Test
  void jsonKeepsItsOwnNumbersAndBooleans() {
    RecordSchema schema =
        Cells.schema(
            "{'name':'a','type':'Decimal','format':'$#,##0.00'},"
                + "{'name':'b','type':'Double','format':'0.00'},"
                + "{'name':'c','type':'Boolean','format':'Y/N'}");
    assertThat(Cells.json(schema, "{'a':'$1,200.50','b':12.5,'c':'Y'}"))
        .isEqualTo("{'a':1200.50,'b':12.50,'c':true}");
  }

  @Test
  void timesWithNoOffsetAreInTheSchemasZone() {
    RecordSchema paris =
        RecordSchema.parse(
            "{\"timeZone\":\"Europe/Paris\",\"fields\":[{\"name\":\"t\",\"type\":\"Timestamp\"}]}");
    assertThat(Cells.record(paris, "{\"t\":\"2024-07-01T02:00\"}").child(0).seconds())
        .isEqualTo(Instant.parse("2024-07-01T00:00:00Z").getEpochSecond());
    assertThat(Cells.json(paris, "{'t':0}")).isEqualTo("{'t':'1970-01-01T01:00:00+01:00'}");
    assertThatThrownBy(() -> Cells.json(paris, "{'t':'2024-03-31T02:30'}"))
        .hasMessageContaining("clocks skip");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Date      |                     | 2023-02-30  | fix the value
      Date      |                     | 30/02/2023  | fix the value
      Timestamp |                     | 2023-13-01  | fix the value
      Date      |                     | 12/31/2023  | .*month comes first, add "format".*
      Date      |                     | 1 May 2023  | .*add a date pattern.*
      Timestamp |                     | 1 May 2023  | .*add a date pattern.*
      Date      | 'format':'dd.MM.yy' | 12.31.23    | .*order of day and month in the field's "format"
      Date      | 'format':'dd.MM.yy' | 1 May 2023  | fix the value, or the field's "format"
      Decimal   |                     | 12,5        | .*--decimal-comma
      Double    |                     | -1.234,5    | .*--decimal-comma
      Double    |                     | 1,5E3       | .*--decimal-comma
      Double    |                     | 1,234.5     | .*a "format".*
      Decimal   |                     | $85.10      | .*a "format".*
      Timestamp |                     | 1709287200  | .*"epoch".*
      """)
  void theRemedyFitsTheValueAndTheField(
      String type, String constraints, String text, String remedy) {
    assertThatThrownBy(() -> Cells.text(type, constraints, '"' + text + '"'))
        .isInstanceOfSatisfying(
            BadDataException.class, e -> assertThat(e.resolution()).matches(remedy));
  }
}
