package dev.refract.schemas.objects;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.UuidText;
import dev.refract.schemas.text.Utf8;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The classes that hold one number, text, boolean or byte array. */
final class ScalarType extends JavaType {
  private static final Map<Class<?>, JavaType> KNOWN = new HashMap<>();

  static {
    add(Boolean.class, Kind.BOOLEAN, Value::getBoolean, (b, to) -> to.setBoolean(b));
    add(Byte.class, Kind.BYTE, v -> (byte) v.getLong(), (n, to) -> to.setLong(n));
    add(Short.class, Kind.SHORT, v -> (short) v.getLong(), (n, to) -> to.setLong(n));
    add(Integer.class, Kind.INTEGER, v -> (int) v.getLong(), (n, to) -> to.setLong(n));
    add(Long.class, Kind.LONG, Value::getLong, (n, to) -> to.setLong(n));
    add(Float.class, Kind.FLOAT, Value::getFloat, (n, to) -> to.setFloat(n));
    add(Double.class, Kind.DOUBLE, Value::getDouble, (n, to) -> to.setDouble(n));
    add(BigDecimal.class, Kind.DECIMAL, Value::getDecimal, (n, to) -> to.setDecimal(n));
    add(String.class, Kind.STRING, Value::getString, (s, to) -> setBytes(Utf8.bytesOf(s), to));
    add(
        Character.class,
        Kind.CHARACTER,
        ScalarType::readChar,
        (c, to) -> setBytes(Utf8.bytesOf(c.toString()), to));
    add(
        byte[].class,
        Kind.BYTES,
        v -> Arrays.copyOfRange(v.bytes(), v.offset(), v.end()),
        ScalarType::setBytes);
    add(
        Void.class,
        Kind.NULL,
        v -> {
          throw new IllegalStateException("a Null has no value");
        },
        (none, to) -> to.setNull());
  }

  private final Class<?> javaClass;
  private final Kind kind;
  private final Adapter adapter;

  private ScalarType(Class<?> javaClass, Kind kind, Adapter adapter) {
    this.javaClass = javaClass;
    this.kind = kind;
    this.adapter = adapter;
  }

  private static <T> void add(
      Class<T> javaClass, Kind kind, Function<Value, T> reader, BiConsumer<T, Value> writer) {
    KNOWN.put(javaClass, new ScalarType(javaClass, kind, Adapter.of(javaClass, reader, writer)));
  }

  static @Nullable JavaType find(Class<?> javaClass) {
    if (javaClass.isEnum()) {
      return ofEnum(javaClass);
    }
    if (javaClass == UUID.class) {
      return JavaType.of(String.class)
          .wrapped(text -> UUID.fromString(UuidText.checked((String) text)), Object::toString);
    }
    return KNOWN.get(MethodType.methodType(javaClass).wrap().returnType());
  }

  private static JavaType ofEnum(Class<?> enumeration) {
    Map<Object, Object> constants = new LinkedHashMap<>();
    for (Object constant : enumeration.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
    return JavaType.of(String.class)
        .wrapped(
            name -> {
              Object constant = constants.get(name);
              if (constant == null) {
                throw BadDataException.mismatch(
                    BadDataException.excerpt(name.toString()),
                    "one of " + constants.keySet(),
                    "fix the value, or add it to " + enumeration.getSimpleName());
              }
              return constant;
            },
            constant -> ((Enum<?>) constant).name());
  }

  private static void setBytes(byte[] bytes, Value target) {
    target.setSlice(bytes, 0, bytes.length);
  }

  private static Character readChar(Value value) {
    String text = value.getString();
    if (text.length() != 1) {
      throw BadDataException.badValue(
          "a Java char cannot hold \"" + text + "\"", "make the member a String");
    }
    return text.charAt(0);
  }

  @Override
  public Type type() {
    return Type.of(kind);
  }

  @Override
  protected @Nullable Adapter direct(Type type) {
    if (kind == Kind.NULL && type.kind() != Kind.NULL) {
      throw new ConfigurationException("a " + type + " cannot be held as Void");
    }
    // A decimal of fixed precision and an unsigned number need the checks that text gets.
    return type.kind() == kind && type.precision() == 0 && !type.annotation().startsWith("uint")
        ? adapter
        : null;
  }

  @Override
  public String toString() {
    return javaClass.getSimpleName();
  }
}
