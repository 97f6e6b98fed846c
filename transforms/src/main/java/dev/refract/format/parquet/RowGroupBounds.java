package dev.refract.format.parquet;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Field;
import dev.refract.schemas.FieldBounds;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.stored.SparkCalendar;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a row group's statistics say of the top-level fields. A statistic that could mislead
 * is left unknown: the deprecated {@code min} and {@code max} are never used, for example, because
 * old writers compared text as signed bytes.
 */
final class RowGroupBounds {
  /** The codings whose statistics are in the same order as the decoded values. */
  private static final Set<Coding> ORDERED =
      EnumSet.of(
          Coding.BOOLEAN,
          Coding.INTEGER,
          Coding.UNSIGNED,
          Coding.FLOAT,
          Coding.DOUBLE,
          Coding.DECIMAL,
          Coding.TEXT,
          Coding.BYTES,
          Coding.UUID,
          Coding.DATE,
          Coding.TIME);

  private final Footer footer;
  private final List<Field> fields;
  private final Map<String, Column> columns = new HashMap<>();
  private final ValueDecoder decoder = new ValueDecoder();

  /** The bounds are given in the types of a record, which may be wider than the file's. */
  RowGroupBounds(Footer footer, Type record) {
    this.footer = footer;
    fields = record.members();
    Layout root = footer.layout();
    for (int i = 0; i < root.type().members().size(); i++) {
      Layout member = root.members()[i];
      if (member.isLeaf() && isTrusted(member.columns()[0])) {
        columns.put(root.type().members().get(i).name(), member.columns()[0]);
      }
    }
  }

  private boolean isTrusted(Column column) {
    // Arrow before 4.0, which went by this name, ordered decimals' bytes wrongly.
    boolean misordered =
        column.coding() == Coding.DECIMAL && footer.createdBy().startsWith("parquet-cpp version");
    return ORDERED.contains(column.coding())
        && !misordered
        && SparkCalendar.of(column.type(), footer.metadata()) == null;
  }

  @Nullable FieldBounds of(RowGroup group, int field) {
    Column column = columns.get(fields.get(field).name());
    Statistics stated =
        column == null ? null : group.columns.get(column.index()).meta_data.statistics;
    if (column == null || stated == null) {
      return null;
    }
    Type type = fields.get(field).type();
    Value min = decode(column, stated.getMin_value(), type);
    Value max = decode(column, stated.getMax_value(), type);
    if (column.coding() == Coding.FLOAT || column.coding() == Coding.DOUBLE) {
      min = min == null || isNaN(column, min) ? null : min;
      max = hasNoNaN(stated) ? max : null;
    }
    boolean counted = stated.isSetNull_count();
    return new FieldBounds(
        min,
        max,
        !counted || stated.null_count != 0,
        !counted || stated.null_count != group.num_rows);
  }

  private static boolean isNaN(Column column, Value number) {
    return Double.isNaN(column.coding() == Coding.FLOAT ? number.getFloat() : number.getDouble());
  }

  /**
   * NaN is the greatest number, but most writers leave it out of the bounds. Refract writes no
   * bounds for a chunk with a NaN.
   */
  private boolean hasNoNaN(Statistics stated) {
    return (stated.isSetNan_count() && stated.nan_count == 0)
        || footer.createdBy().startsWith(ParquetFormatter.CREATED_BY);
  }

  private @Nullable Value decode(Column column, byte @Nullable [] bound, Type type) {
    if (bound == null || (column.width() > 0 && bound.length != column.width())) {
      return null;
    }
    Value value = new Value(type);
    try {
      decoder.readBound(column, bound, value);
      return value;
    } catch (BadDataException e) {
      // A writer may shorten a long bound, even in the middle of a character.
      return null;
    }
  }
}
