package dev.refract.schemas.objects;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Map}, whose entries keep their order. */
final class MapType extends JavaType {
  private final JavaType key;
  private final JavaType value;

  MapType(JavaType key, JavaType value) {
    this.key = key;
    this.value = value;
  }

  private BadDataException repeatedKey(Value found) {

    return BadDataException.badValue(
        "the key "
            + BadDataException.excerpt(TextWriter.toString(found))
            + " is an earlier one again as a "
            + key
            + ", so a Map would lose an entry",
        "fix the record, or make the keys Strings");
  }

  @Override
  public Type type() {
    return Type.map(key.type().withNullable(false), value.type());
  }

  @Override
  protected @Nullable Adapter direct(Type type) {
    if (type.kind() != Kind.MAP) {
      return null;
    }
    Adapter keys = key.adapterFor(type.member(0));
    Adapter values = value.adapterFor(type.member(1));
    return Adapter.of(
        Object.class,
        entries -> {
          Map<Object, @Nullable Object> map = new LinkedHashMap<>();
          for (int i = 0; i < entries.size(); i += 2) {
            map.put(keys.read(entries.child(i)), values.readNullable(entries.child(i + 1)));
            if (map.size() <= i / 2) {
              throw repeatedKey(entries.child(i));
            }
          }
          return map;
        },
        (map, target) -> {
          target.start();
          for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
            keys.writeNullable(entry.getKey(), target.add());
            values.writeNullable(entry.getValue(), target.add());
          }
        });
  }
}
