/**
 * Sort keys whose unsigned bytes order as their records do. Nothing here depends on Beam. Internal
 * to Refract.
 */
@NullMarked
package dev.refract.sort.key;

import org.jspecify.annotations.NullMarked;
