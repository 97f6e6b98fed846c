package org.apache.beam.runners.direct;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.joda.time.Instant;

/**
 * Keeps DirectRunner from spinning. Whenever one of its threads is free, it polls for work without
 * a pause, which takes a whole core from decompression and the compiler. Each poll reads the clock
 * many times, so a clock that now and then waits slows the polling and nothing else.
 *
 * <p>It is in Beam's package because only that may set the clock.
 */
public final class PacedClock implements Clock {
  private static final int READINGS_PER_PAUSE = 256;
  private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(1);

  private final Clock clock = NanosOffsetClock.create();
  private final AtomicInteger readings = new AtomicInteger();

  private PacedClock() {}

  public static void install(DirectRunner runner) {
    runner.setClockSupplier(PacedClock::new);
  }

  @Override
  public Instant now() {
    if (readings.incrementAndGet() % READINGS_PER_PAUSE == 0) {
      LockSupport.parkNanos(PAUSE);
    }
    return clock.now();
  }
}
