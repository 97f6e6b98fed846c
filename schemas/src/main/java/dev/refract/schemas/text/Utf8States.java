package dev.refract.schemas.text;

/**
 * UTF-8's grammar as a state machine that steps without a branch, which text in several scripts
 * would mispredict at every word. A state is the place, in each byte's row, of the six bits that
 * hold the next state.
 */
final class Utf8States {
  private static final int BITS = 6;
  private static final int MASK = (1 << BITS) - 1;

  // State 0 is the invalid one, which no byte leaves.
  private static final int BETWEEN = BITS;
  private static final int ONE_MORE = 2 * BITS;
  private static final int TWO_MORE = 3 * BITS;
  private static final int THREE_MORE = 4 * BITS;
  private static final int AFTER_E0 = 5 * BITS;
  private static final int AFTER_ED = 6 * BITS;
  private static final int AFTER_F0 = 7 * BITS;
  private static final int AFTER_F4 = 8 * BITS;

  private static final long[] ROWS = new long[256];

  static {
    allow(BETWEEN, 0x00, 0x7F, BETWEEN);
    allow(BETWEEN, 0xC2, 0xDF, ONE_MORE);
    allow(BETWEEN, 0xE0, 0xE0, AFTER_E0);
    allow(BETWEEN, 0xE1, 0xEC, TWO_MORE);
    allow(BETWEEN, 0xED, 0xED, AFTER_ED);
    allow(BETWEEN, 0xEE, 0xEF, TWO_MORE);
    allow(BETWEEN, 0xF0, 0xF0, AFTER_F0);
    allow(BETWEEN, 0xF1, 0xF3, THREE_MORE);
    allow(BETWEEN, 0xF4, 0xF4, AFTER_F4);
    allow(ONE_MORE, 0x80, 0xBF, BETWEEN);
    allow(TWO_MORE, 0x80, 0xBF, ONE_MORE);
    allow(THREE_MORE, 0x80, 0xBF, TWO_MORE);
    // These rule out overlong forms, surrogates and code points too large.
    allow(AFTER_E0, 0xA0, 0xBF, ONE_MORE);
    allow(AFTER_ED, 0x80, 0x9F, ONE_MORE);
    allow(AFTER_F0, 0x90, 0xBF, TWO_MORE);
    allow(AFTER_F4, 0x80, 0x8F, TWO_MORE);
  }

  private Utf8States() {}

  private static void allow(int state, int firstByte, int lastByte, int next) {
    for (int b = firstByte; b <= lastByte; b++) {
      ROWS[b] |= (long) next << state;
    }
  }

  /** The index at which the first invalid sequence starts, or {@code to}. */
  static int firstInvalid(byte[] bytes, int from, int to) {
    long state = BETWEEN;
    for (int i = from; i < to; i++) {
      state = step(state, bytes[i]);
    }
    if ((state & MASK) == BETWEEN) {
      return to;
    }
    int start = from;
    state = BETWEEN;
    for (int i = from; i < to; i++) {
      state = step(state, bytes[i]);
      start = (state & MASK) == BETWEEN ? i + 1 : start;
    }
    return start;
  }

  /** A shift reads only the low six bits of its distance, so those above need no masking. */
  private static long step(long state, byte next) {
    return ROWS[next & 0xFF] >>> state;
  }
}
