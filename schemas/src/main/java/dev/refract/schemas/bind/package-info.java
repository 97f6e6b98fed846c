/**
 * What happens to a record between any parser and any formatter: defaults, constraints, paths and
 * projection. Internal to Refract.
 */
@NullMarked
package dev.refract.schemas.bind;

import org.jspecify.annotations.NullMarked;
