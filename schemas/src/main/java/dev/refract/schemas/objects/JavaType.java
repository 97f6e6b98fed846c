package dev.refract.schemas.objects;

import static java.util.Objects.requireNonNull;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A kind of Java object that can hold values: a scalar, a list, a map or a {@link Structure}. */
public abstract class JavaType {
  /** The type that holds all of these objects as they are. */
  public abstract Type type();

  /** An adapter to a type that has the shape of these objects, or null for any other. */
  protected abstract @Nullable Adapter direct(Type type);

  /**
   * An adapter to any type that these objects can stand for. Where it is not their own, values are
   * converted as their text would be.
   *
   * @throws ConfigurationException if no value of the type would fit
   */
  public final Adapter adapterFor(Type type) {
    Adapter direct = direct(type);
    if (direct != null) {
      return direct;
    }
    Type own = type();
    if (!convertible(own.kind(), type.kind())) {
      throw new ConfigurationException("a " + type + " cannot be held as " + this);
    }
    return new TextConversion(own, requireNonNull(direct(own)));
  }

  private static boolean convertible(Kind own, Kind other) {
    if (own == Kind.BYTES) {
      return other == Kind.FIXED;
    }
    return (own.isNumber() && other.isNumber())
        || own == Kind.STRING
        || switch (other) {
          case STRING, JSON, UNION, NULL -> true;
          default -> false;
        };
  }

  /** The bad record for a null in a place that forbids one. */
  protected static BadDataException forbiddenNull() {
    return BadDataException.badValue(
        "there is no value, and the element's type forbids null here",
        "make the member nullable, or give the field a default");
  }

  /** The same objects, for a list or a map that forbids null among them. */
  public final JavaType notNull() {
    return decorated(NotNull::new);
  }

  private record NotNull(Adapter adapter) implements Adapter {
    @Override
    public Object read(Value value) {
      return adapter.read(value);
    }

    @Override
    public Object readNullable(Value value) {
      if (value.isNull()) {
        throw forbiddenNull();
      }
      return read(value);
    }

    @Override
    public void write(Object object, Value target) {
      adapter.write(object, target);
    }
  }

  /** The same values as objects of another class, such as a wrapper of this one. */
  public final JavaType wrapped(UnaryOperator<Object> wrap, UnaryOperator<Object> unwrap) {
    return decorated(
        adapter ->
            Adapter.of(
                Object.class,
                value -> wrap.apply(adapter.read(value)),
                (object, target) -> adapter.write(unwrap.apply(object), target)));
  }

  /** This type, with each of its adapters passed through a function. */
  private JavaType decorated(UnaryOperator<Adapter> decorate) {
    return new JavaType() {
      @Override
      public Type type() {
        return JavaType.this.type();
      }

      @Override
      protected Adapter direct(Type type) {
        return decorate.apply(JavaType.this.adapterFor(type));
      }
    };
  }

  /**
   * A Java class, with its type arguments if it is a list or a map.
   *
   * @throws ConfigurationException if it is none that can hold values
   */
  public static JavaType of(java.lang.reflect.Type javaType) {
    return ClassStructure.resolve(javaType, List.of(), true);
  }

  /** A class whose objects are instants, in whole multiples of a unit. */
  public static <T> JavaType instant(
      TimeUnit unit, Class<T> javaClass, Function<Instant, T> from, Function<T, Instant> to) {
    // Nanoseconds are all that a Timestamp holds, so they leave the stored unit to the writer.
    Type own =
        unit == TimeUnit.NANOSECONDS ? Type.of(Kind.INSTANT) : Type.temporal(Kind.INSTANT, unit);
    return new TimeType(javaClass, own, from, to);
  }

  public static JavaType list(JavaType element) {
    return new ListType(element);
  }

  public static JavaType map(JavaType key, JavaType value) {
    return new MapType(key, value);
  }

  @Override
  public String toString() {
    return type().toString();
  }
}
