package dev.refract.format.json;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonValueReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records in a stream of JSON documents. With no path they are the documents themselves,
 * or the elements of those that are arrays. With a path they are what lies in the array or object
 * there, and the document around them is their envelope. What lies between records is checked here,
 * and what lies within them by the parser.
 */
final class RecordFinder {
  /** Receives what the finder finds. */
  interface Listener {
    /** The stream's last value is a record, which has a key if it lies in an object. */
    default void record(@Nullable ByteBuilder key) {}

    /** The document that starts at an offset, and is held by the stream, lacks the path. */
    default void pathMissing(long offset, long line) {}

    /** Says whether to stop at a place where another split could start. */
    default boolean stopsAt(long offset, long line) {
      return false;
    }
  }

  /** Only checks the stream. */
  static final Listener DRY_RUN = new Listener() {};

  private final JsonStream in;
  private final @Nullable JsonPath path;
  private final List<JsonPath.Step> steps;
  private final JsonValueReader strings = new JsonValueReader();
  private final Value keyValue = new Value(Type.of(Kind.STRING));
  private final ByteBuilder key = new ByteBuilder();
  private Listener listener = DRY_RUN;
  private boolean stopped;
  private boolean mayStop;
  private boolean pathFound;
  private long envelopeOffset;
  private long envelopeLine;

  RecordFinder(JsonStream in, @Nullable JsonPath path) {
    this.in = in;
    this.path = path;
    this.steps = path == null ? List.of() : path.steps();
  }

  /**
   * Reads until the stream ends or the listener stops, and returns how many documents it began.
   *
   * @param midFile whether the stream starts where an earlier split stopped
   */
  long run(Listener listener, boolean midFile) throws IOException {
    this.listener = listener;
    stopped = false;
    mayStop = true;
    if (midFile && in.takeIf(',')) {
      readRecords(in.peek() == '"');
      for (int level = steps.size() - 1; level >= 0; level--) {
        searchRest(level, steps.get(level).index() + 1L);
      }
    }
    long documents = 0;
    while (!stopped && in.peek() != JsonStream.END && !listener.stopsAt(in.offset(), in.line())) {
      readDocument();
      documents++;
    }
    return documents;
  }

  private void readDocument() throws IOException {
    int first = in.peek();
    if (first != '{' && first != '[') {
      throw in.unexpected("a JSON object");
    }
    if (path == null && first == '{') {
      in.takeValue();
      listener.record(null);
      return;
    }
    beginEnvelope();
    if (steps.isEmpty() || steps.get(0).key() == null || !in.takeIf('[')) {
      search(0);
      endEnvelope();
    } else if (in.takeIf(']')) {
      endEnvelope();
    } else {
      // An array of envelopes. A split that started inside one would not know of the array.
      mayStop = false;
      do {
        beginEnvelope();
        search(0);
        endEnvelope();
      } while (hasMore(false));
      mayStop = true;
    }
  }

  private void beginEnvelope() throws IOException {
    in.peek();
    in.hold();
    envelopeOffset = in.offset();
    envelopeLine = in.line();
    pathFound = false;
  }

  private void endEnvelope() {
    if (!pathFound) {
      listener.pathMissing(envelopeOffset, envelopeLine);
    }
    in.release();
  }

  /** Reads the next value, which some steps of the path have led to. */
  private void search(int level) throws IOException {
    int first = in.peek();
    boolean object = first == '{';
    boolean arrived = level == steps.size();
    // A null is how some programs write an empty list.
    if (arrived && (object || first == '[' || first == 'n')) {
      pathFound = true;
      in.release();
    }
    boolean onPath = arrived || object == (steps.get(level).key() != null);
    if (!onPath || !in.takeIf(object ? '{' : '[')) {
      in.skipValue();
    } else if (!in.takeIf(object ? '}' : ']')) {
      if (arrived) {
        readRecords(object);
      } else {
        searchMember(level, 0);
        searchRest(level, 1);
      }
    }
  }

  private void searchRest(int level, long nextIndex) throws IOException {
    for (long i = nextIndex; !stopped && hasMore(steps.get(level).key() != null); i++) {
      searchMember(level, i);
    }
  }

  private void searchMember(int level, long index) throws IOException {
    JsonPath.Step step = steps.get(level);
    String wanted = step.key();
    if (wanted == null
        ? step.isEach() || index == step.index()
        : wanted.equals(readKey().toString())) {
      search(level + 1);
    } else {
      in.skipValue();
    }
  }

  /** Reads the rest of the array or object that holds the records, from the start of a member. */
  private void readRecords(boolean object) throws IOException {
    while (true) {
      ByteBuilder name = object ? readKey() : null;
      in.takeValue();
      listener.record(name);
      in.peek();
      long comma = in.offset();
      long line = in.line();
      if (!hasMore(object)) {
        return;
      }
      // A split that starts at the comma tells an object from an array by what comes next.
      if (mayStop && object == (in.peek() == '"') && listener.stopsAt(comma, line)) {
        stopped = true;
        return;
      }
    }
  }

  /** Steps over what follows a member, and returns whether another comes. */
  private boolean hasMore(boolean object) throws IOException {
    if (in.takeIf(',')) {
      return true;
    }
    if (in.takeIf(object ? '}' : ']')) {
      return false;
    }
    throw in.unexpected(
        "a comma or the " + (object ? "} that ends the object" : "] that ends the array"));
  }

  private ByteBuilder readKey() throws IOException {
    if (in.peek() != '"') {
      throw in.unexpected("a key in quotes");
    }
    in.takeValue();
    try {
      in.checkEncoding();
      strings.read(in.bytes(), in.start(), in.end(), keyValue);
    } catch (BadDataException e) {
      throw in.brokenValue(e);
    }
    key.clear().append(keyValue);
    if (!in.takeIf(':')) {
      throw in.unexpected("a colon");
    }
    return key;
  }
}
