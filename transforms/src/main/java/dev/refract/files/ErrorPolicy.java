package dev.refract.files;

import dev.refract.files.read.ErrorRules;
import org.apache.beam.sdk.annotations.Internal;

/** What a bad record leads to. */
public enum ErrorPolicy {
  /** The run fails, and writes no output. */
  FAIL,
  /** The record is set aside with its reason, and counted. */
  CONTINUE,
  /** The record is dropped, and counted. */
  IGNORE;

  @Internal
  public ErrorRules applyTo(ErrorRules rules) {
    return rules.withPolicy(this == FAIL, this == CONTINUE);
  }
}
