/** Recognises numbers, UUIDs and users' patterns in UTF-8. Internal to Refract. */
@NullMarked
package dev.refract.schemas.scan;

import org.jspecify.annotations.NullMarked;
