package dev.refract.schemas.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.json.JsonCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/** One JSON object of a schema file, which notes mistakes and reads on. */
final class SchemaObject {
  /** Any JSON value: its source, and its text if it is a scalar or its elements if an array. */
  private record Node(
      JsonToken token, String json, String text, Map<String, Node> members, List<Node> elements) {}

  private final Map<String, Node> members;
  private final List<String> mistakes;
  private final Consumer<String> warnings;
  private final Set<String> known = new LinkedHashSet<>();
  private String place;

  private SchemaObject(
      Map<String, Node> members, String place, List<String> mistakes, Consumer<String> warnings) {
    this.members = members;
    this.place = place;
    this.mistakes = mistakes;
    this.warnings = warnings;
  }

  static SchemaObject parse(
      String text, String name, List<String> mistakes, Consumer<String> warnings) {
    byte[] json = text.getBytes(UTF_8);
    JsonCursor cursor = new JsonCursor();
    try {
      Node root = readNode(cursor, cursor.open(json, 0, json.length));
      cursor.expectEnd();
      return new SchemaObject(root.members(), "", mistakes, warnings);
    } catch (JacksonException e) {
      throw new ConfigurationException(
          name
              + ", line "
              + cursor.currentLocation().getLineNr()
              + ": "
              + cursor.explain(e).reason().replace("the record", "the file"),
          e);
    } catch (BadDataException e) {
      throw new ConfigurationException(name + ": " + e.reason(), e);
    }
  }

  private static Node readNode(JsonCursor cursor, JsonToken token) {
    int start = cursor.tokenStart();
    String text = cursor.getString();
    Map<String, Node> members = new LinkedHashMap<>();
    List<Node> elements = new ArrayList<>();
    while (token.isStructStart() && !cursor.nextToken().isStructEnd()) {
      if (token == JsonToken.START_OBJECT) {
        members.put(cursor.currentName(), readNode(cursor, cursor.nextToken()));
      } else {
        elements.add(readNode(cursor, cursor.currentToken()));
      }
    }
    return new Node(
        token,
        new String(cursor.buffer(), start, cursor.tokenEnd() - start, UTF_8),
        text,
        members,
        elements);
  }

  /** Names this object in the messages that follow. */
  void setPlace(String place) {
    this.place = place + ": ";
  }

  void mistake(String what) {
    mistakes.add(place + what);
  }

  /** What a key's value compiles to. If it does not compile, that is noted as a mistake. */
  <T> Optional<T> attempt(String key, Supplier<@Nullable T> compile) {
    try {
      return Optional.ofNullable(compile.get());
    } catch (ConfigurationException | BadDataException e) {
      mistake("\"" + key + "\": " + e.getMessage());
      return Optional.empty();
    }
  }

  private Optional<Node> get(String key) {
    known.add(key);
    return Optional.ofNullable(members.get(key))
        .filter(node -> node.token() != JsonToken.VALUE_NULL);
  }

  private Optional<Node> get(String key, Predicate<JsonToken> isRight, String expected) {
    Optional<Node> node = get(key);
    if (node.isPresent() && !isRight.test(node.get().token())) {
      mistake("\"" + key + "\" must be " + expected);
      return Optional.empty();
    }
    return node;
  }

  /** Whether a key has a value, without making the key a known one. */
  boolean holds(String key, String value) {
    Node node = members.get(key);
    return node != null && node.text().equals(value);
  }

  Optional<String> json(String key) {
    return get(key).map(Node::json);
  }

  /** A string's content or a plain value's text, since Apex takes both for any key. */
  Optional<String> text(String key) {
    return get(key, JsonToken::isScalarValue, "a string or a plain value").map(Node::text);
  }

  Map<String, String> texts(List<String> keys) {
    Map<String, String> texts = new HashMap<>();
    for (String key : keys) {
      text(key).ifPresent(text -> texts.put(key, text));
    }
    return Map.copyOf(texts);
  }

  List<String> strings(String key) {
    return get(key, JsonToken.START_ARRAY::equals, "an array").stream()
        .flatMap(array -> array.elements().stream())
        .map(Node::text)
        .toList();
  }

  boolean flag(String key) {
    String text = text(key).orElse("false");
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      mistake("\"" + key + "\" is " + text + ", expected true or false");
    }
    return Boolean.parseBoolean(text);
  }

  int count(String key, int otherwise) {
    Optional<String> text = text(key).map(String::strip);
    if (text.isPresent() && !text.get().matches("\\d{1,9}")) {
      mistake("\"" + key + "\" is " + text.get() + ", expected a whole number of 0 or more");
      return otherwise;
    }
    return text.map(Integer::parseInt).orElse(otherwise);
  }

  SchemaObject object(String key) {
    Map<String, Node> inside =
        get(key, JsonToken.START_OBJECT::equals, "an object").map(Node::members).orElse(Map.of());
    return new SchemaObject(inside, place, mistakes, warnings);
  }

  List<SchemaObject> objects(String key) {
    List<SchemaObject> objects = new ArrayList<>();
    for (Node element :
        get(key, JsonToken.START_ARRAY::equals, "an array").map(Node::elements).orElse(List.of())) {
      objects.add(
          new SchemaObject(
              element.members(), key + "[" + objects.size() + "]: ", mistakes, warnings));
    }
    return objects;
  }

  /** Warns of each key that nothing has asked for. */
  void warnOfUnknownKeys() {
    for (String key : members.keySet()) {
      if (!known.contains(key)) {
        warnings.accept(
            place
                + "the unknown key \""
                + key
                + "\" is ignored; known here are "
                + String.join(", ", known));
      }
    }
  }
}
