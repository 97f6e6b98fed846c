package dev.refract.files.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.files.Summary;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.DistributionResult;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.metrics.MetricsFilter;

/** Carries a summary from the commit to the launcher, by way of the runner's metrics. */
public final class SummaryMetrics {
  private static final String NAMESPACE = "refract.summary";
  private static final String UNMATCHED = "refract.unmatched";
  private static final List<String> NAMES =
      List.of("read", "written", "rejected", "dropped", "nulledFields");

  private SummaryMetrics() {}

  public static Summary read(PipelineResult result) {
    Map<String, Long> found = new HashMap<>();
    Set<String> unmatched = new HashSet<>();
    MetricsFilter filter =
        MetricsFilter.builder()
            .addNameFilter(MetricNameFilter.inNamespace(NAMESPACE))
            .addNameFilter(MetricNameFilter.inNamespace(UNMATCHED))
            .build();
    for (MetricResult<DistributionResult> metric :
        result.metrics().queryMetrics(filter).getDistributions()) {
      String name = metric.getName().getName();
      if (metric.getName().getNamespace().equals(UNMATCHED)) {
        unmatched.add(URLDecoder.decode(name, UTF_8));
      } else {
        long count = metric.getAttempted().getMax();
        if (found.computeIfAbsent(name, first -> count) != count) {
          throw new IllegalStateException(
              "the pipeline has several outputs; take each one's Summary from its PCollection");
        }
      }
    }
    long[] counts = NAMES.stream().mapToLong(name -> found.getOrDefault(name, 0L)).toArray();
    return new Summary(counts[0], counts[1], counts[2], counts[3], counts[4], unmatched);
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
    // Encoded, as engines give some characters in a metric's name a meaning.
    summary
        .unmatchedFields()
        .forEach(name -> Metrics.distribution(UNMATCHED, URLEncoder.encode(name, UTF_8)).update(1));
  }
}
