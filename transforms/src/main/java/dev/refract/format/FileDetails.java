package dev.refract.format;

import java.util.Map;
import java.util.OptionalLong;

/**
 * What a file says of itself besides its fields, for people to read. Maps are shown in their order.
 *
 * @param codec how the data inside the file is compressed, or {@code none}
 * @param records their number, if the file states it
 * @param layout other facts about the container, such as its key class or number of row groups
 * @param metadata the entries that the file's author added
 */
public record FileDetails(
    String codec, OptionalLong records, Map<String, String> layout, Map<String, String> metadata) {
  public static final FileDetails NONE = new FileDetails("none", Map.of(), Map.of());

  /** For a file that does not state its number of records. */
  public FileDetails(String codec, Map<String, String> layout, Map<String, String> metadata) {
    this(codec, OptionalLong.empty(), layout, metadata);
  }
}
