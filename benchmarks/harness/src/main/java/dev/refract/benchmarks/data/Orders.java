package dev.refract.benchmarks.data;

import static dev.refract.benchmarks.job.Type.DOUBLE;
import static dev.refract.benchmarks.job.Type.INTEGER;
import static dev.refract.benchmarks.job.Type.LONG;
import static dev.refract.benchmarks.job.Type.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Orders of one, three and six lines. A record is a line, with its order's fields repeated. */
final class Orders {
  private static final Vocabulary PRODUCTS = new Vocabulary(Vocabulary.PLAIN, 1, 4, "-");

  static final List<Field> FIELDS =
      List.of(
          new Field("Id", LONG, Field.REQUIRED, (r, row) -> order(row)),
          ofOrder(Events.TIME),
          ofOrder(Events.COUNTRY),
          new Field("items[*].sku", STRING, (r, row) -> PRODUCTS.next(r)),
          new Field("items[*].qty", INTEGER, (r, row) -> r.nextInt(1, 20)),
          new Field("items[*].price", DOUBLE, (r, row) -> r.nextInt(100_000) / 100.0));

  private Orders() {}

  /** A line of JSON for each order. No value needs escaping. */
  static byte[] lines(List<@Nullable Object[]> records) {
    StringBuilder json = new StringBuilder();
    for (int i = 0; i < records.size(); i++) {
      @Nullable Object[] line = records.get(i);
      if (i == 0 || !Objects.equals(line[0], records.get(i - 1)[0])) {
        json.append(i == 0 ? "" : "]}\n").append("{\"Id\":").append(line[0]);
        json.append(",\"TimeStamp\":").append(line[1]);
        json.append(",\"country\":\"").append(line[2]).append("\",\"items\":[");
      } else {
        json.append(',');
      }
      json.append("{\"sku\":\"").append(line[3]).append("\",\"qty\":").append(line[4]);
      json.append(",\"price\":").append(line[5]).append('}');
    }
    return json.append("]}\n").toString().getBytes(UTF_8);
  }

  private static long order(long row) {
    return row / 10 * 3 + (row % 10 >= 1 ? 1 : 0) + (row % 10 >= 4 ? 1 : 0);
  }

  private static Field ofOrder(Field field) {
    return new Field(
        field.column(),
        field.constraints(),
        (r, row) -> field.source().next(new SplittableRandom(order(row)), row));
  }
}
