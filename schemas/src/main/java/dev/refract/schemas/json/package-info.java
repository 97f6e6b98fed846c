/** Values and records to and from JSON text. Internal to Refract. */
@NullMarked
package dev.refract.schemas.json;

import org.jspecify.annotations.NullMarked;
