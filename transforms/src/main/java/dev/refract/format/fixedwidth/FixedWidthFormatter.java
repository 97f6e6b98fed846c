package dev.refract.format.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.format.DataFormatter;
import dev.refract.format.RecordEncoder;
import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.json.JsonText;
import java.util.List;

/** Writes a line for each record, below the fields' names if asked. */
record FixedWidthFormatter(List<Slot> slots, String lineDelimiter, boolean withHeader)
    implements DataFormatter {
  FixedWidthFormatter {
    List<String> tooWide =
        slots.stream()
            .filter(slot -> withHeader && nameLength(slot) > slot.width())
            .map(slot -> slot.field().name())
            .toList();
    if (!tooWide.isEmpty()) {
      throw new ConfigurationException(
          "the header does not fit, as these names are wider than their columns: "
              + String.join(", ", tooWide)
              + "; lengthen the columns, or give --no-header");
    }
    if (slots.stream().anyMatch(slot -> slot.inBytes() && slot.padding().charAt(0) > 0x7F)) {
      throw new ConfigurationException(
          "output is UTF-8, so only an ASCII \"padding\" can fill widths that are in bytes");
    }
  }

  private static long nameLength(Slot slot) {
    String name = slot.field().name();
    return slot.inBytes() ? name.getBytes(UTF_8).length : name.codePoints().count();
  }

  @Override
  public RecordEncoder createEncoder() {
    CellWriter[] cells = slots.stream().map(CellWriter::new).toArray(CellWriter[]::new);
    byte[] lineEnd = lineDelimiter.getBytes(UTF_8);
    return (record, out) -> {
      int start = out.length();
      for (int i = 0; i < cells.length; i++) {
        try {
          cells[i].write(record.field(i), out);
        } catch (BadDataException e) {
          throw e.inField(slots.get(i).field().name());
        }
      }
      refuseBlank(out, start);
      out.append(lineEnd);
    };
  }

  private static void refuseBlank(ByteBuilder line, int start) {
    for (int i = start; i < line.length(); i++) {
      if (!JsonText.isSpace(line.array()[i])) {
        return;
      }
    }
    throw BadDataException.badValue(
        "every field is null, which makes a blank line that readers pass over",
        "give a field a default, or a padding other than the space");
  }

  @Override
  public byte[] header() {
    ByteBuilder header = new ByteBuilder();
    if (withHeader) {
      for (Slot slot : slots) {
        byte[] name = slot.field().name().getBytes(UTF_8);
        new CellWriter(slot).pad(name, 0, name.length, header);
      }
      header.append(lineDelimiter);
    }
    return header.toByteArray();
  }
}
