package dev.refract.files.read;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What bad records lead to, in the file transforms and the record transforms alike.
 *
 * @param failsAtFirst whether the first bad record ends the run
 * @param keepsRejects whether bad records are set aside, and not dropped
 * @param maxErrors the most bad records that a run goes on past
 * @param maxPercent the same as a share of the records read, if one was given
 * @param nullsBadFields whether a bad value becomes null where its field allows that
 * @param addsToTable whether the records must fit the types of an existing table
 */
public record ErrorRules(
    boolean failsAtFirst,
    boolean keepsRejects,
    long maxErrors,
    @Nullable BigDecimal maxPercent,
    boolean nullsBadFields,
    boolean addsToTable)
    implements Serializable {
  public static final ErrorRules FAIL =
      new ErrorRules(true, false, Long.MAX_VALUE, null, false, false);

  /** For a pass that only looks at the input. */
  public static final ErrorRules IGNORE_ALL = FAIL.withPolicy(false, false).withMaxPercent(100);

  public ErrorRules withPolicy(boolean failsAtFirst, boolean keepsRejects) {
    return new ErrorRules(
        failsAtFirst, keepsRejects, maxErrors, maxPercent, nullsBadFields, addsToTable);
  }

  public ErrorRules withMaxErrors(long count) {
    if (count < 0) {
      throw new ConfigurationException("--max-errors is " + count + ", expected 0 or more");
    }
    return new ErrorRules(
        failsAtFirst, keepsRejects, count, maxPercent, nullsBadFields, addsToTable);
  }

  public ErrorRules withMaxPercent(double percent) {
    if (!(percent >= 0 && percent <= 100)) {
      throw new ConfigurationException("--max-errors is " + percent + "%, expected 0% to 100%");
    }
    BigDecimal exact = BigDecimal.valueOf(percent).stripTrailingZeros();
    return new ErrorRules(
        failsAtFirst, keepsRejects, maxErrors, exact, nullsBadFields, addsToTable);
  }

  public ErrorRules withBadFieldsAsNull() {
    return new ErrorRules(failsAtFirst, keepsRejects, maxErrors, maxPercent, true, addsToTable);
  }

  public ErrorRules addingToTable() {
    return new ErrorRules(failsAtFirst, keepsRejects, maxErrors, maxPercent, nullsBadFields, true);
  }

  /** What ends the run at a task's {@code nth} bad record, or null if the run goes on. */
  public @Nullable BadDataException fatal(BadDataException problem, long nth) {
    if (failsAtFirst) {
      String table =
          addsToTable && problem.error().equals("bad-value")
              ? ". The table keeps its types, even under --schema: to change one, write it again with --overwrite"
              : "";
      return reworded(problem, "", "; or go on past bad records with --on-error continue" + table);
    }
    return nth > maxErrors
        ? reworded(problem, "; that makes more bad records than --max-errors " + maxErrors, "")
        : null;
  }

  private static BadDataException reworded(
      BadDataException problem, String reason, String resolution) {
    BadDataException worded =
        new BadDataException(
            problem.error(), problem.reason() + reason, problem.resolution() + resolution);
    return problem.field() == null ? worded : worded.inField(problem.field());
  }

  /** Fails a whole run that has more bad records than it may. */
  public void checkTotal(long rejected, long records) {
    checkCount(rejected);
    if (maxPercent != null
        && BigDecimal.valueOf(100 * rejected)
                .compareTo(maxPercent.multiply(BigDecimal.valueOf(records)))
            > 0) {
      throw tooMany(rejected, maxPercent.toPlainString() + "% of " + records);
    }
  }

  public void checkCount(long rejected) {
    if (rejected > maxErrors) {
      throw tooMany(rejected, Long.toString(maxErrors));
    }
  }

  private static FailedRunException tooMany(long rejected, String most) {
    return new FailedRunException(
        rejected
            + " records are bad, more than --max-errors "
            + most
            + "\n  Try: raise --max-errors, or leave it out to see them all in the rejects.");
  }

  /** Whether a run may publish though every record is bad, which takes a share of 100%. */
  boolean allowsAllBad() {
    return maxPercent != null && maxPercent.intValue() == 100;
  }
}
