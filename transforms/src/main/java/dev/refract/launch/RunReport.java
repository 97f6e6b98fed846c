package dev.refract.launch;

import dev.refract.files.Summary;
import dev.refract.schemas.json.JsonText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run as one JSON object, for an orchestrator. */
public final class RunReport {
  private static final List<String> COUNTS =
      List.of(
          "read",
          "written",
          "rejected",
          "filtered",
          "dropped",
          "added",
          "inputs",
          "skipped_inputs",
          "parts");

  private RunReport() {}

  public static String of(Summary summary) {
    Summary.Details details = summary.details();
    return print(
        "ok",
        null,
        summary.read(),
        summary.written(),
        summary.rejected(),
        summary.filtered(),
        summary.dropped(),
        summary.added(),
        details.inputs(),
        details.skippedInputs(),
        details.parts());
  }

  /** A failed run has published nothing. Its other counts are not known, so they are null. */
  public static String ofFailure(String error) {
    Number[] counts = new Number[COUNTS.size()];
    counts[COUNTS.indexOf("written")] = 0;
    counts[COUNTS.indexOf("parts")] = 0;
    return print("failed", error, counts);
  }

  private static String print(String status, @Nullable String error, @Nullable Number... counts) {
    StringBuilder json = new StringBuilder("{\"status\":" + JsonText.quote(status));
    for (int i = 0; i < counts.length; i++) {
      json.append(",\"" + COUNTS.get(i) + "\":" + counts[i]);
    }
    return json + ",\"error\":" + (error == null ? "null" : JsonText.quote(error)) + "}\n";
  }
}
