package dev.refract.format;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.FailedRunException;

/** Damage past which a file cannot be read, and which so fails the run under every error policy. */
public final class BrokenInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long offset;
  private final long line;
  private final BadDataException problem;

  /** The line counts from 1 at the split's first, and is 0 in a binary file. */
  public BrokenInputException(long offset, long line, BadDataException problem) {
    super(problem.reason());
    this.offset = offset;
    this.line = line;
    this.problem = problem;
  }

  public BrokenInputException(long offset, long line, String reason, String resolution) {
    this(offset, line, new BadDataException("broken-input", reason, resolution));
  }

  /** The failure to throw where no parser is running, as when a header is read for its schema. */
  public FailedRunException inFile(Input input) {
    return new FailedRunException(problem.describe(input.name() + ", offset " + offset), this);
  }

  public long offset() {
    return offset;
  }

  public long line() {
    return line;
  }

  public BadDataException problem() {
    return problem;
  }
}
