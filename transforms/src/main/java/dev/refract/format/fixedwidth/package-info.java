/**
 * Lines whose columns have set widths, as Apache Apex Malhar's fixed-width schema describes them.
 * Internal to Refract.
 */
@NullMarked
package dev.refract.format.fixedwidth;

import org.jspecify.annotations.NullMarked;
