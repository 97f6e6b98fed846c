package dev.refract.runners.spark;

import dev.refract.files.Summary;
import dev.refract.pipelines.Engine;
import dev.refract.pipelines.Placement;
import dev.refract.pipelines.Placement.Workers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.runners.spark.SparkPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Beam's SparkRunner: under {@code spark-submit}, or else embedded on all of this machine's cores.
 */
public final class SparkEngine implements Engine {
  private static final String MASTER = "spark.master";
  private static final String LOCAL_DIRS = "spark.local.dir";

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Map<String, String> defaults() {
    return Map.of(
        "runner", "SparkRunner",
        // The master that spark-submit names wins over this one.
        "sparkMaster", "local[" + Runtime.getRuntime().availableProcessors() + "]",
        // Otherwise all of a key's values are held on the heap.
        "preferGroupByKeyToHandleHugeValues", "true",
        // A sort keeps its blocks between two passes. An executor has no heap to spare for them.
        "storageLevel", System.getProperty(MASTER) == null ? "MEMORY_AND_DISK" : "DISK_ONLY",
        "enableSparkMetricSinks", "false",
        "appName", "refract");
  }

  @Override
  public List<String> slowClasses() {
    return List.of(
        "org.apache.spark.SparkConf$",
        "org.apache.spark.rdd.RDDOperationScope$",
        "org.apache.hadoop.security.SecurityUtil");
  }

  @Override
  public Placement placement(PipelineOptions options) {
    String master =
        System.getProperty(MASTER, options.as(SparkPipelineOptions.class).getSparkMaster());
    if (master.matches("local(\\[.*])?")) {
      return Placement.EMBEDDED;
    }
    return Placement.on(
        master.startsWith("local-cluster[")
                || Placement.isLoopback(master.replaceFirst("^spark://(.*):\\d+$", "$1"))
            ? Workers.ON_THIS_HOST
            : Workers.ON_OTHER_HOSTS);
  }

  @Override
  public Optional<Summary> run(Pipeline pipeline) {
    SparkPipelineOptions options = pipeline.getOptions().as(SparkPipelineOptions.class);
    boolean embedded = placement(options).equals(Placement.EMBEDDED);
    // SparkConf reads these, and those of spark-submit or JAVA_OPTS are there already.
    settings(embedded).forEach(System.getProperties()::putIfAbsent);
    if (embedded) {
      // Spark's own directories take the umask, which lets others read the shuffled records.
      String parents = System.getProperty(LOCAL_DIRS, System.getProperty("java.io.tmpdir"));
      System.setProperty(
          LOCAL_DIRS,
          Stream.of(parents.split(","))
              .map(parent -> Engine.privateDirectory(Path.of(parent)).toString())
              .collect(Collectors.joining(",")));
    }
    if (!embedded
        && System.getProperty("spark.jars") == null
        && options.getFilesToStage() == null) {
      // Beam would send Spark itself along.
      options.setFilesToStage(List.of(jar()));
    }
    return Engine.super.run(pipeline);
  }

  private static Map<String, String> settings(boolean embedded) {
    Map<String, String> settings = new HashMap<>();
    // Elements are few and large, and the serializer would keep the last hundred alive.
    settings.put("spark.serializer.objectStreamReset", "1");
    // The sort's blocks are compressed already, and all else is small.
    settings.put("spark.shuffle.compress", "false");
    settings.put("spark.shuffle.spill.compress", "false");
    if (embedded) {
      settings.put("spark.ui.enabled", "false");
      settings.put("spark.driver.host", "127.0.0.1");
      settings.put("spark.driver.bindAddress", "127.0.0.1");
      // A sort takes up to half of the heap itself.
      settings.put("spark.memory.fraction", "0.35");
      // Nothing crosses a network.
      settings.put("spark.shuffle.checksum.enabled", "false");
    } else {
      // Spark would count the cores that have joined so far, which at the start are none.
      settings.put("spark.default.parallelism", "200");
      settings.put("spark.maxRemoteBlockSizeFetchToMem", "32m");
    }
    return settings;
  }
}
