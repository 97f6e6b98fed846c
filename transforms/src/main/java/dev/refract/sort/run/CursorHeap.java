package dev.refract.sort.run;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A min-heap of open cursors. Unlike a PriorityQueue, it advances its top cursor in place. */
final class CursorHeap implements Closeable {
  private Cursor[] heap = new Cursor[16];
  private int size;
  private final int mostPerCursor;
  private long memory;

  /** Counts no cursor's memory as more than {@code mostPerCursor}. */
  CursorHeap(int mostPerCursor) {
    this.mostPerCursor = mostPerCursor;
  }

  long memory() {
    return memory;
  }

  private int memoryOf(Cursor cursor) {
    return Math.min(mostPerCursor, cursor.bytes().length);
  }

  int size() {
    return size;
  }

  /** Takes over a cursor that stands before its first entry. */
  void add(Cursor cursor) throws IOException {
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, 2 * size);
    }
    int place = size++;
    heap[place] = cursor;
    memory += memoryOf(cursor);
    cursor.next();
    for (; place > 0 && cursor.isBefore(heap[(place - 1) / 2]); place = (place - 1) / 2) {
      heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = cursor;
  }

  /** Gives a sink the entries before a key, or all of them. */
  void drainBefore(@Nullable Cursor end, EntrySink sink) throws IOException {
    while (size > 0 && (end == null || heap[0].isBefore(end))) {
      Cursor top = heap[0];
      sink.accept(top.bytes(), top.at());
      if (top.next()) {
        siftDown(0, top);
      } else {
        memory -= memoryOf(top);
        top.close();
        siftDown(0, heap[--size]);
        heap[size] = null;
      }
    }
  }

  private void siftDown(int from, Cursor cursor) {
    int place = from;
    for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && heap[child + 1].isBefore(heap[child])) {
        child++;
      }
      if (!heap[child].isBefore(cursor)) {
        break;
      }
      heap[place] = heap[child];
      place = child;
    }
    heap[place] = cursor;
  }

  /** Moves the cursors that have the fewest bytes left to a heap of their own. */
  CursorHeap removeShortest(int count) {
    Arrays.sort(heap, 0, size, Comparator.comparingLong(Cursor::remaining).reversed());
    CursorHeap shortest = new CursorHeap(mostPerCursor);
    shortest.heap = Arrays.copyOfRange(heap, size - count, size);
    shortest.size = count;
    Arrays.fill(heap, size - count, size, null);
    size -= count;
    heapify();
    shortest.heapify();
    return shortest;
  }

  private void heapify() {
    memory = Arrays.stream(heap, 0, size).mapToLong(this::memoryOf).sum();
    for (int place = size / 2 - 1; place >= 0; place--) {
      siftDown(place, heap[place]);
    }
  }

  @Override
  public void close() throws IOException {
    while (size > 0) {
      heap[--size].close();
    }
  }
}
