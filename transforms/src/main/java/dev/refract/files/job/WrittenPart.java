package dev.refract.files.job;

import dev.refract.files.read.ReadReport;
import dev.refract.files.write.Part;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One worker's result: the {@code index}th of the {@code count} that the commit must have.
 *
 * @param part what it wrote, if anything
 * @param dropped the good records that it left out because of a limit
 */
public record WrittenPart(
    Job job, int index, int count, ReadReport report, @Nullable Part part, long dropped)
    implements Serializable {}
