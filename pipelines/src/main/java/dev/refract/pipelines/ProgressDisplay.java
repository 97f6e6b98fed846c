package dev.refract.pipelines;

import dev.refract.launch.Launcher;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/**
 * Shows bytes read, rate and time left, when standard error is a terminal and the run is not brief.
 */
final class ProgressDisplay {
  private static final long TICK_MILLIS = 250;
  private static final long FIRST_DELAY_MILLIS = 1500;
  private static final int WIDTH = 79;

  private ProgressDisplay() {}

  static <T> T during(Supplier<T> work) {
    // Java cannot tell whether standard error alone is a terminal, so the launcher says.
    if (!Boolean.getBoolean("refract.progress")) {
      return work.get();
    }
    CountDownLatch done = new CountDownLatch(1);
    CompletableFuture<Void> display =
        CompletableFuture.runAsync(
            () -> show(done), task -> new Thread(task, "refract-progress").start());
    try {
      return work.get();
    } finally {
      done.countDown();
      display.join();
    }
  }

  private static void show(CountDownLatch done) {
    try {
      for (long wait = FIRST_DELAY_MILLIS;
          !done.await(wait, TimeUnit.MILLISECONDS);
          wait = TICK_MILLIS) {
        if (Launcher.bytesExpected() > 0) {
          showPass(done);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Shows one bar, until the run ends or the count restarts, as it does after inference. */
  private static void showPass(CountDownLatch done) throws InterruptedException {
    try (ProgressBar bar =
        new ProgressBarBuilder()
            .setInitialMax(Launcher.bytesExpected())
            .startsFrom(Launcher.bytesRead(), Duration.ZERO)
            .setUnit(" MB", 1_000_000)
            .showSpeed()
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis((int) TICK_MILLIS)
            .setConsumer(
                new DelegatingProgressBarConsumer(line -> System.err.print("\r" + line), WIDTH))
            .build()) {
      while (!done.await(TICK_MILLIS, TimeUnit.MILLISECONDS)
          && Launcher.bytesRead() >= bar.getCurrent()) {
        bar.stepTo(Launcher.bytesRead());
      }
    }
    System.err.print("\r" + " ".repeat(WIDTH) + "\r");
  }
}
