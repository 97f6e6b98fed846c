package dev.refract.conformance;

import dev.refract.conformance.jobs.LakeFileSystem;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.metrics2.AbstractMetric;
import org.apache.hadoop.metrics2.MetricsRecord;
import org.apache.hadoop.metrics2.impl.MetricsCollectorImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** One real HDFS for all of the tests, on the loopback address in their own JVM. */
final class Hdfs {
  private static final Path HOME = Jvm.WORK.resolve("hdfs");
  private static final String LAKE = "fs.lake.impl";
  private static final MiniDFSCluster CLUSTER = start();

  private Hdfs() {}

  private static MiniDFSCluster start() {
    Configuration configuration = new Configuration();
    // So that even small files have many blocks.
    configuration.setLong("dfs.namenode.fs-limits.min-block-size", 0);
    configuration.setLong("dfs.blocksize", 64 << 10);
    configuration.set("hadoop.tmp.dir", HOME.resolve("tmp").toString());
    try {
      // Outside the checkout, as the cluster does not start under a path with a space.
      Path data = Files.createTempDirectory("refract-hdfs");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtil.fullyDelete(data.toFile())));
      MiniDFSCluster cluster = new MiniDFSCluster.Builder(configuration, data.toFile()).build();
      cluster.waitActive();
      return cluster;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static FileSystem files() throws IOException {
    return CLUSTER.getFileSystem();
  }

  /** How often the data node has forced a block to its disk. */
  static long syncs() {
    String node = CLUSTER.getDataNodes().get(0).getMetrics().name();
    MetricsCollectorImpl metrics = new MetricsCollectorImpl();
    DefaultMetricsSystem.instance().getSource(node).getMetrics(metrics, true);
    MetricsRecord record = metrics.getRecords().get(0);
    for (AbstractMetric metric : record.metrics()) {
      if (metric.name().equals("FsyncCount")) {
        return metric.value().longValue();
      }
    }
    throw new AssertionError("the data node does not count its syncs");
  }

  static String uri() {
    return "hdfs://127.0.0.1:" + CLUSTER.getNameNodePort();
  }

  /** A value for {@code HADOOP_CONF_DIR}. */
  static Path configurationDirectory() throws IOException {
    return siteFiles(
        HOME.resolve("conf"),
        Map.of(
            "fs.defaultFS", uri(), "dfs.replication", "1", LAKE, LakeFileSystem.class.getName()));
  }

  /** The same for a cluster's servers, which know a connector but not where HDFS is. */
  static String workersConfiguration() throws IOException {
    return siteFiles(HOME.resolve("workers"), Map.of(LAKE, LakeFileSystem.class.getName()))
        .toString();
  }

  static Path siteFiles(Path directory, Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach(site::set);
    try (OutputStream out =
        Files.newOutputStream(Files.createDirectories(directory).resolve("core-site.xml"))) {
      site.writeXml(out);
    }
    return directory;
  }

  static void upload(Path from, String to) throws IOException {
    files()
        .copyFromLocalFile(
            new org.apache.hadoop.fs.Path(from.toUri()), new org.apache.hadoop.fs.Path(to));
  }

  static Path download(String from, Path to) throws IOException {
    files()
        .copyToLocalFile(
            false,
            new org.apache.hadoop.fs.Path(from),
            new org.apache.hadoop.fs.Path(to.toUri()),
            true);
    return to;
  }
}
