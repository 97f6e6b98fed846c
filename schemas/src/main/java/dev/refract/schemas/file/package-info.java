/** Reads and prints schema files. Internal to Refract. */
@NullMarked
package dev.refract.schemas.file;

import org.jspecify.annotations.NullMarked;
