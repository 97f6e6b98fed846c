package dev.refract.schemas.objects;

import dev.refract.schemas.ConfigurationException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A POJO or a Java record. */
final class ClassStructure extends Structure {
  /** Stands for an absent value, whose member stays as the constructor made it. */
  private static final Object UNTOUCHED = new Object();

  private final Class<?> javaClass;
  private final List<Class<?>> enclosing;
  private final boolean withProperties;
  private final Member[] members;
  private final @Nullable Constructor<?> constructor;

  ClassStructure(Class<?> javaClass, List<Class<?>> outer, boolean withProperties) {
    if (javaClass.isArray() || javaClass.isInterface() || javaClass.getName().startsWith("java.")) {
      throw unsupported(javaClass);
    }
    if (outer.contains(javaClass)) {
      throw new ConfigurationException(javaClass.getName() + " contains itself");
    }
    this.javaClass = javaClass;
    this.enclosing = Stream.concat(outer.stream(), Stream.<Class<?>>of(javaClass)).toList();
    this.withProperties = withProperties;
    try {
      this.members = Member.allOf(javaClass, withProperties).toArray(Member[]::new);
    } catch (InaccessibleObjectException e) {
      throw new ConfigurationException(
          "the fields of " + javaClass.getName() + " are closed to reflection: " + e.getMessage(),
          e);
    }
    this.constructor = findConstructor();
    if (!withProperties) {
      checkCreatable();
    }
  }

  static JavaType resolve(
      java.lang.reflect.Type type, List<Class<?>> outer, boolean withProperties) {
    if (type instanceof Class<?> plain) {
      JavaType simple = ScalarType.find(plain);
      simple = simple != null ? simple : TimeType.find(plain);
      return simple != null ? simple : new ClassStructure(plain, outer, withProperties);
    }
    if (type instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
      java.lang.reflect.Type[] arguments = generic.getActualTypeArguments();
      if (raw.isAssignableFrom(ArrayList.class)) {
        return list(resolve(arguments[0], outer, withProperties));
      }
      if (raw.isAssignableFrom(LinkedHashMap.class)) {
        return map(
            resolve(arguments[0], outer, withProperties),
            resolve(arguments[1], outer, withProperties));
      }
    }
    throw unsupported(type);
  }

  private static ConfigurationException unsupported(java.lang.reflect.Type type) {
    return new ConfigurationException(
        type.getTypeName()
            + " cannot hold values; use a primitive or its box, String, BigDecimal, byte[], Date, Instant, a local date or time, an enum, a List, a Map, or a class of such members");
  }

  private @Nullable Constructor<?> findConstructor() {
    Class<?>[] parameters =
        javaClass.isRecord()
            ? Stream.of(members).map(Member::raw).toArray(Class<?>[]::new)
            : new Class<?>[0];
    try {
      Constructor<?> found = javaClass.getDeclaredConstructor(parameters);
      found.setAccessible(true);
      return Modifier.isAbstract(javaClass.getModifiers()) ? null : found;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  /** Refuses a class whose objects can be read but not made. */
  Constructor<?> checkCreatable() {
    if (constructor == null) {
      throw new ConfigurationException(
          "cannot make a "
              + this
              + "; it must be a record, or a top-level or static class with a constructor that takes no arguments");
    }
    return constructor;
  }

  @Override
  protected List<String> names() {
    return Stream.of(members).map(Member::name).toList();
  }

  @Override
  protected JavaType memberType(int member) {
    return resolve(members[member].type(), enclosing, withProperties);
  }

  @Override
  protected boolean isNullable(int member) {
    return !members[member].raw().isPrimitive();
  }

  @Override
  protected @Nullable Object absent() {
    return javaClass.isRecord() ? null : UNTOUCHED;
  }

  /** Refuses a subclass where a coder stores the fields, since the subclass's own would be lost. */
  @Override
  protected Object view(Object object) {
    if (!withProperties && object.getClass() != javaClass) {
      throw new IllegalArgumentException(
          "the coder of "
              + this
              + " would drop the fields that "
              + object.getClass().getName()
              + " adds; set a coder for both");
    }
    return object;
  }

  @Override
  protected @Nullable Object get(Object object, int member) {
    try {
      return members[member].get(object);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot get " + members[member].name() + " of a " + this, e);
    }
  }

  @Override
  protected Object create(@Nullable Object[] values) {
    try {
      return javaClass.isRecord() ? construct(values) : fill(values);
    } catch (ReflectiveOperationException e) {
      // That is how a constructor or a setter refuses a value; anything else is a bug.
      if (e instanceof InvocationTargetException
          && e.getCause() instanceof IllegalArgumentException cause) {
        throw refusal(cause);
      }
      throw new IllegalStateException("cannot make a " + this, e);
    }
  }

  private Object construct(@Nullable Object[] values) throws ReflectiveOperationException {
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null && !isNullable(i)) {
        // The primitive type's zero.
        values[i] = Array.get(Array.newInstance(members[i].raw(), 1), 0);
      }
    }
    return checkCreatable().newInstance(values);
  }

  private Object fill(@Nullable Object[] values) throws ReflectiveOperationException {
    Object object = checkCreatable().newInstance();
    for (int i = 0; i < values.length; i++) {
      if (values[i] != UNTOUCHED && (values[i] != null || isNullable(i))) {
        members[i].set(object, values[i]);
      }
    }
    return object;
  }

  @Override
  public String toString() {
    return javaClass.getName();
  }
}
