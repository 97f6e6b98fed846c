/** The steps of a run from files to files, and what they hand one another. Internal to Refract. */
@NullMarked
package dev.refract.files.job;

import org.jspecify.annotations.NullMarked;
