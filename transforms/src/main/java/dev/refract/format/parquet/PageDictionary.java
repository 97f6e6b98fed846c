package dev.refract.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;

/**
 * A dictionary that stays in its page. The library's copy each entry to the heap, which for
 * hundreds of columns takes more than the pages do.
 */
final class PageDictionary extends Dictionary {
  private final ByteBuffer page;
  private final int size;
  private final int width;
  private final int[] starts;

  PageDictionary(Column column, ByteBuffer page, int size) throws IOException {
    super(Encoding.PLAIN);
    this.page = page.order(ByteOrder.LITTLE_ENDIAN);
    this.size = size;
    width = column.width();
    Damage.check(
        size >= 0 && size <= page.limit() / (width > 0 ? width : Integer.BYTES),
        "a dictionary is too short for its entries");
    starts = new int[width > 0 ? 0 : size];
    for (int id = 0, at = 0; id < starts.length; id++) {
      int length = page.getInt(at);
      starts[id] = at;
      at += Integer.BYTES;
      Damage.check(length >= 0 && length <= page.limit() - at, "a dictionary ends early");
      at += length;
    }
  }

  @Override
  public int getMaxId() {
    return size - 1;
  }

  ByteBuffer page() {
    return page;
  }

  /** Where a plainly encoded entry starts in the page. */
  int offset(int id) {
    return width > 0 ? Objects.checkIndex(id, size) * width : starts[id];
  }

  @Override
  public int decodeToInt(int id) {
    return page.getInt(offset(id));
  }

  @Override
  public long decodeToLong(int id) {
    return page.getLong(offset(id));
  }

  @Override
  public float decodeToFloat(int id) {
    return page.getFloat(offset(id));
  }

  @Override
  public double decodeToDouble(int id) {
    return page.getDouble(offset(id));
  }
}
