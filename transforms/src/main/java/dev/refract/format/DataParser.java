package dev.refract.format;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.RecordSettable;
import java.io.IOException;

/** Reads the records of splits, on one thread. The splits may belong to different files. */
public interface DataParser {
  /** Called once, first: the record that each parsed record is put into. */
  void bindOutput(RecordSettable output);

  /**
   * Reads the records that start in a split, to their ends.
   *
   * @throws BrokenInputException where the next record's start cannot be known
   */
  void parseSplit(SplitParsingContext context) throws IOException;

  /**
   * Prepares to read a split whose records lie inside another format, in place of {@link
   * #parseSplit}. A format that has this can be a SequenceFile's {@code --value-format}.
   *
   * @param first the file's first record, from which to detect such things as the separator
   */
  default ValueParser parseValues(Input first, SplitParsingContext context) throws IOException {
    throw new ConfigurationException(
        "this format reads only whole files, so it cannot be a --value-format");
  }

  /** Called once, last, whatever happened. */
  default void release() {}
}
