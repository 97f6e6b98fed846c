package dev.refract.pipelines;

import dev.refract.launch.Launcher;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;

/** Spreads Beam's start-up, which is most of a small run, over two cores. */
final class Warmup {
  private Warmup() {}

  /** Has Beam reflect on its options while this thread reads the command line. */
  static void startBeam() {
    Thread thread =
        new Thread(() -> PipelineOptionsFactory.create().getOptionsId(), "refract-warmup");
    thread.setDaemon(true);
    thread.start();
  }

  /** Loads what needs no options: Beam's protocol buffers, its code generator and the engine. */
  static void whileBeamStarts(Engine engine) {
    ResourceHints.create();
    Launcher.warmUp();
    for (String name : engine.slowClasses()) {
      try {
        Class.forName(name);
      } catch (ClassNotFoundException e) {
        // A cluster may run another version of the engine, which then only starts later.
      }
    }
  }
}
