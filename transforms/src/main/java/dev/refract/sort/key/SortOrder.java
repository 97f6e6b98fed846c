package dev.refract.sort.key;

import dev.refract.schemas.ConfigurationException;
import java.io.Serializable;
import java.util.List;

/** What to group records by, and what to order each group by. */
public record SortOrder(List<SortField> groupBy, List<SortField> orderBy) implements Serializable {
  public SortOrder {
    groupBy = List.copyOf(groupBy);
    orderBy = List.copyOf(orderBy);
    if (groupBy.isEmpty() && orderBy.isEmpty()) {
      throw new ConfigurationException("there are no fields to sort by; name one in --order-by");
    }
  }

  /** Reads two lists as {@link SortField#parseAll} does. One of them may be empty. */
  public static SortOrder of(String groupBy, String orderBy) {
    return new SortOrder(SortField.parseAll(groupBy), SortField.parseAll(orderBy));
  }
}
