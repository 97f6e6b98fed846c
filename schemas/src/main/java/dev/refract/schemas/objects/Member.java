package dev.refract.schemas.objects;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field or a bean property of a class. Its getter and setter, where it has them, come first. */
record Member(
    String name,
    Type type,
    Class<?> raw,
    @Nullable Field field,
    @Nullable Method getter,
    @Nullable Method setter) {
  private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu})(.*)");

  /** The fields, a superclass's first, and then the properties that have no field. */
  static List<Member> allOf(Class<?> owner, boolean withProperties) {
    Map<String, Method> getters =
        withProperties && !owner.isRecord() ? getters(owner) : new TreeMap<>();
    List<Member> members = new ArrayList<>();
    for (Field field : fields(owner)) {
      field.setAccessible(true);
      String name = field.getName();
      Method getter = getters.remove(Character.toLowerCase(name.charAt(0)) + name.substring(1));
      // A getter of another type, such as an Optional, is only a view of the field.
      getter = getter != null && getter.getReturnType() == field.getType() ? getter : null;
      Method setter = withProperties ? setter(owner, name, field.getType()) : null;
      members.add(new Member(name, field.getGenericType(), field.getType(), field, getter, setter));
    }
    getters.forEach(
        (name, getter) ->
            members.add(
                new Member(
                    name,
                    getter.getGenericReturnType(),
                    getter.getReturnType(),
                    null,
                    getter,
                    setter(owner, name, getter.getReturnType()))));
    return members;
  }

  private static List<Field> fields(Class<?> owner) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = owner; type != Object.class && type != null; type = type.getSuperclass()) {
      fields.addAll(
          0,
          Stream.of(type.getDeclaredFields())
              .filter(
                  field ->
                      (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                          && !field.isSynthetic())
              .toList());
    }
    return fields;
  }

  private static Map<String, Method> getters(Class<?> owner) {
    Map<String, Method> getters = new TreeMap<>();
    for (Method method : owner.getMethods()) {
      Matcher name = GETTER.matcher(method.getName());
      if (name.matches()
          && method.getParameterCount() == 0
          && !method.isBridge()
          && !Modifier.isStatic(method.getModifiers())
          && method.getDeclaringClass() != Object.class) {
        method.setAccessible(true);
        getters.put(Character.toLowerCase(name.group(1).charAt(0)) + name.group(2), method);
      }
    }
    return getters;
  }

  private static @Nullable Method setter(Class<?> owner, String name, Class<?> type) {
    try {
      Method setter =
          owner.getMethod("set" + Character.toUpperCase(name.charAt(0)) + name.substring(1), type);
      setter.setAccessible(true);
      return setter;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  @Nullable Object get(Object owner) throws ReflectiveOperationException {
    return getter != null ? getter.invoke(owner) : requireNonNull(field).get(owner);
  }

  /**
   * Calls the setter, if there is one. A null goes straight to the field, as a setter may not
   * expect one. Does nothing for a property that is only computed.
   */
  void set(Object owner, @Nullable Object value) throws ReflectiveOperationException {
    if (setter != null && (value != null || field == null)) {
      setter.invoke(owner, value);
    } else if (field != null) {
      field.set(owner, value);
    }
  }
}
