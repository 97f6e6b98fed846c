package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Field;
import dev.refract.schemas.bind.ValuePath;
import dev.refract.schemas.text.Typos;
import java.util.List;

/** Finds a field by its name, or says which name was probably meant. */
public final class Names {
  private Names() {}

  static int require(String name, List<Field> fields, Source source, int at) {
    int index = ValuePath.indexOf(name, fields);
    if (index < 0) {
      throw unknown(name, fields, source, at);
    }
    return index;
  }

  static ConfigurationException unknown(String name, List<Field> fields, Source source, int at) {
    String hint = source.text().startsWith("\"", at) ? ". Text goes in single quotes" : "";
    return source.mistake(at, describeUnknown(name, fields) + hint);
  }

  public static String describeUnknown(String name, List<Field> fields) {
    List<String> known = fields.stream().map(Field::name).toList();
    return "there is no field "
        + name
        + (known.isEmpty() ? "" : "; the nearest is " + quoted(Typos.nearest(name, known)));
  }

  private static String quoted(String name) {
    return name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }
}
