/** Delimited text. Internal to Refract. */
@NullMarked
package dev.refract.format.csv;

import org.jspecify.annotations.NullMarked;
