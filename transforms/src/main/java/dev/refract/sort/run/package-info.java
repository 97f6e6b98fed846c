/**
 * Sorts, stores, cuts and merges runs of keyed bytes. Nothing here depends on Beam. Internal to
 * Refract.
 */
@NullMarked
package dev.refract.sort.run;

import org.jspecify.annotations.NullMarked;
