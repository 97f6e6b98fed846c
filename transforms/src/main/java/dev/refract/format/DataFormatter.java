package dev.refract.format;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;

/**
 * Writes one format, for one schema. A file is a header, fragments with separators between them,
 * and a footer. Workers write fragments on their own, and any run of them makes a valid file.
 *
 * <p>Threads share a formatter, so whatever changes belongs in its encoders and fragment writers.
 */
public interface DataFormatter extends Serializable {
  RecordEncoder createEncoder();

  /** Starts a fragment, which will get at least one record. By default, records lie end to end. */
  default FragmentWriter openFragment(OutputStream out) throws IOException {
    return out::write;
  }

  default byte[] header() {
    return new byte[0];
  }

  default byte[] separator() {
    return new byte[0];
  }

  default byte[] footer(List<Fragment> fragments) throws IOException {
    return new byte[0];
  }
}
