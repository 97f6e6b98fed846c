/** JSON Lines, arrays and pretty-printed objects. Internal to Refract. */
@NullMarked
package dev.refract.format.json;

import org.jspecify.annotations.NullMarked;
