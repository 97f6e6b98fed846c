/** Compresses blocks in memory, for the formats that have them. Internal to Refract. */
@NullMarked
package dev.refract.codec;

import org.jspecify.annotations.NullMarked;
