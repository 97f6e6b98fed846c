/** Avro object container files. Internal to Refract. */
@NullMarked
package dev.refract.format.avro;

import org.jspecify.annotations.NullMarked;
