package dev.refract.format.json;

import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.InputWindow;
import dev.refract.schemas.JsonPath;
import dev.refract.schemas.json.JsonCursor;
import dev.refract.schemas.json.JsonText;
import dev.refract.schemas.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells JSON Lines from other JSON by the first value of a file, and finds where to split each. */
final class JsonLayout {
  private static final int BROKEN = -1;
  private static final int TOO_LONG = -2;

  /** How much of the first value is looked at. It may be the whole file. */
  private static final int FARTHEST = 2 << 20;

  private final boolean prefersLines;
  private final FormatOptions options;
  private final @Nullable JsonPath path;
  private final JsonCursor cursor = JsonCursor.forData();

  JsonLayout(boolean prefersLines, FormatOptions options) {
    this.prefersLines = prefersLines;
    this.options = options;
    this.path = options.get(JsonOptions.RECORDS).orElse(null);
  }

  /** Lines can be found from any byte. Other records are found by one quick pass over the file. */
  List<Long> splitOffsets(Input input, long size) throws IOException {
    try (InputWindow window = new InputWindow(input, 0, options.maxRecordSize())) {
      if (isLines(window)) {
        return input.evenOffsets(size);
      }
      List<Long> offsets = new ArrayList<>(List.of(0L));
      JsonStream in = new JsonStream(options);
      in.open(window);
      RecordFinder.Listener splitter =
          new RecordFinder.Listener() {
            private long last;

            @Override
            public boolean stopsAt(long offset, long line) {
              if (offset - last >= size) {
                offsets.add(offset);
                last = offset;
              }
              return false;
            }
          };
      new RecordFinder(in, path).run(splitter, false);
      return offsets;
    }
  }

  /** Whether a file is JSON Lines, given a window that is one byte before a later split. */
  boolean isLines(Input input, InputWindow beforeSplit) throws IOException {
    // Other JSON is split only before these, which spares most splits a look at the file's start.
    int first = peek(beforeSplit, 1);
    return (first != ',' && first != '{' && first != '[') || isLines(input);
  }

  boolean isLines(Input input) throws IOException {
    try (InputWindow start = new InputWindow(input, 0, options.maxRecordSize())) {
      return isLines(start);
    }
  }

  /**
   * Looks at the start of a file without consuming it. Distances count from the window's position.
   */
  boolean isLines(InputWindow window) throws IOException {
    int start = skipSpace(window, 0);
    int first = peek(window, start);
    if (first == '[') {
      int second = peek(window, skipSpace(window, start + 1));
      return prefersLines && second != '{' && second != ']';
    }
    int end = first == '{' ? valueEnd(window, start) : BROKEN;
    if (end == BROKEN) {
      return prefersLines;
    }
    if (end == TOO_LONG) {
      // A long envelope is streamed, and so is not held as a line.
      return path == null && isOneLine(window, start, window.limit() - window.position());
    }
    // Values that are joined with no line feed between them may be one line as long as the file.
    int next = skipSpace(window, end);
    return isOneLine(window, start, end)
        && !(peek(window, next) == '{' && isOneLine(window, end, next));
  }

  private int valueEnd(InputWindow window, int start) throws IOException {
    while (true) {
      int end = cursor.firstValueEnd(window.bytes(), window.position() + start, window.limit());
      if (end >= 0) {
        return end - window.position();
      }
      boolean cutOff = cursor.isAtEnd();
      if (cutOff && (window.limit() - window.position() >= FARTHEST || window.isFull())) {
        return TOO_LONG;
      }
      if (!cutOff || !window.fill()) {
        return BROKEN;
      }
    }
  }

  private static boolean isOneLine(InputWindow window, int from, int to) {
    int end = window.position() + to;
    return Words.indexOf(window.bytes(), window.position() + from, end, '\n') == end;
  }

  private static int skipSpace(InputWindow window, int from) throws IOException {
    int distance = from;
    while (JsonText.isSpace(peek(window, distance))) {
      distance++;
    }
    return distance;
  }

  private static int peek(InputWindow window, int distance) throws IOException {
    return window.position() + distance < window.limit() || window.fill()
        ? window.bytes()[window.position() + distance] & 0xFF
        : -1;
  }
}
