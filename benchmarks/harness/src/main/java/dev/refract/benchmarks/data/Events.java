package dev.refract.benchmarks.data;

import static dev.refract.benchmarks.data.Field.REQUIRED;
import static dev.refract.benchmarks.job.Type.BOOLEAN;
import static dev.refract.benchmarks.job.Type.DOUBLE;
import static dev.refract.benchmarks.job.Type.INTEGER;
import static dev.refract.benchmarks.job.Type.LONG;
import static dev.refract.benchmarks.job.Type.STRING;

import java.util.List;
import java.util.SplittableRandom;

/** The fields of the standard record, about 250 bytes as JSON. */
final class Events {
  static final int GROUPS = 400_000;
  static final long START = 1_704_067_200_000L;
  static final long YEAR = 365L * 24 * 60 * 60 * 1000;

  private static final List<String> COUNTRIES =
      Vocabulary.split("US US US DE GB FR IN BR JP CA AU MX");
  private static final Vocabulary TITLES = new Vocabulary(Vocabulary.PLAIN, 3, 10, " ");
  private static final Vocabulary PATHS = new Vocabulary(Vocabulary.PLAIN, 2, 7, "/");

  static final Field ID = new Field("Id", LONG, REQUIRED, (r, row) -> r.nextLong(GROUPS));
  static final Field TIME =
      new Field("TimeStamp", LONG, REQUIRED, (r, row) -> START + r.nextLong(YEAR));
  static final Field CAMPAIGN =
      new Field(
          "campaign",
          INTEGER,
          "\"minValue\": 1, \"maxValue\": 99999",
          (r, row) -> r.nextInt(1, 100_000));
  static final Field CLICKS =
      new Field("clicks", INTEGER, "\"minValue\": 0", (r, row) -> r.nextInt(500)).nullOnceIn(20);
  static final Field COST =
      new Field("cost", DOUBLE, "\"minValue\": 0", (r, row) -> r.nextInt(100_000) / 100.0);
  static final Field CONVERTED = new Field("converted", BOOLEAN, (r, row) -> r.nextInt(8) == 0);
  static final Field COUNTRY =
      new Field("country", STRING, "\"length\": 2", (r, row) -> Vocabulary.pick(COUNTRIES, r));
  static final Field TITLE =
      new Field("title", STRING, "\"maxLength\": 200", (r, row) -> title(r)).nullOnceIn(50);
  static final Field URL =
      new Field("url", STRING, (r, row) -> "https://shop.example.com" + path(r));

  static final List<Field> FIELDS =
      List.of(ID, TIME, CAMPAIGN, CLICKS, COST, CONVERTED, COUNTRY, TITLE, URL);

  private Events() {}

  static String path(SplittableRandom random) {
    return "/" + PATHS.next(random) + "?visit=" + Long.toHexString(random.nextLong() >>> 16);
  }

  /** One title in twenty needs quoting in CSV. */
  private static String title(SplittableRandom random) {
    String title = TITLES.next(random);
    return switch (random.nextInt(100)) {
      case 0 -> "the \"" + title + "\" edition";
      case 1, 2, 3, 4 -> title + ", today only";
      default -> title;
    };
  }
}
