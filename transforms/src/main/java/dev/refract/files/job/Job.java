package dev.refract.files.job;

import dev.refract.files.ErrorPolicy;
import dev.refract.files.read.Reading;
import dev.refract.files.write.Target;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.schemas.RecordSchema;
import java.io.Serializable;
import org.apache.beam.sdk.util.SerializableUtils;

/**
 * What all the steps of one run agree on.
 *
 * @param fingerprint sums up the input, to tell if a step that was run again saw other files
 */
public record Job(Reading reading, Target target, DataFormatter formatter, long fingerprint)
    implements Serializable {
  /** A run whose records come from no files, and whose steps judge them for themselves. */
  public static Job writing(RecordSchema schema, Target target, FormatOptions options, long seed) {
    return new Job(
        new Reading(schema, null, FormatOptions.NONE, ErrorPolicy.IGNORE, Long.MAX_VALUE, false),
        target,
        target.format().createFormatter(schema, options, seed),
        seed);
  }

  /** A formatter may be a user's, which only the thread's class loader can find again. */
  private record Packed(Reading reading, Target target, byte[] formatter, long fingerprint)
      implements Serializable {
    private Object readResolve() {
      Object unpacked = SerializableUtils.deserializeFromByteArray(formatter, "the formatter");
      return new Job(reading, target, (DataFormatter) unpacked, fingerprint);
    }
  }

  private Object writeReplace() {
    return new Packed(
        reading, target, SerializableUtils.serializeToByteArray(formatter), fingerprint);
  }
}
