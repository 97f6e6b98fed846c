/** Hadoop's SequenceFile, read and written with none of Hadoop's code. Internal to Refract. */
@NullMarked
package dev.refract.format.sequencefile;

import org.jspecify.annotations.NullMarked;
