package dev.refract.files.job;

import dev.refract.files.Summary;
import java.util.List;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.DistributionResult;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.metrics.MetricsFilter;

/** Carries a summary from the commit to the launcher, by way of the runner's metrics. */
public final class SummaryMetrics {
  private static final String NAMESPACE = "refract.summary";
  private static final List<String> NAMES =
      List.of("read", "written", "rejected", "dropped", "nulledFields");

  private SummaryMetrics() {}

  public static Summary read(PipelineResult result) {
    long[] counts = new long[NAMES.size()];
    MetricsFilter filter =
        MetricsFilter.builder().addNameFilter(MetricNameFilter.inNamespace(NAMESPACE)).build();
    for (MetricResult<DistributionResult> metric :
        result.metrics().queryMetrics(filter).getDistributions()) {
      int index = NAMES.indexOf(metric.getName().getName());
      counts[index] = Math.max(counts[index], metric.getAttempted().getMax());
    }
    return new Summary(counts[0], counts[1], counts[2], counts[3], counts[4]);
  }

  /** As distributions, whose greatest value stays right however often a step is retried. */
  static void report(Summary summary) {
    long[] counts = {
      summary.read(),
      summary.written(),
      summary.rejected(),
      summary.dropped(),
      summary.nulledFields()
    };
    for (int i = 0; i < counts.length; i++) {
      Metrics.distribution(NAMESPACE, NAMES.get(i)).update(counts[i]);
    }
  }
}
