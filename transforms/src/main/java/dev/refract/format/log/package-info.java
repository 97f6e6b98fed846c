/**
 * Logs: text in which a regular expression finds the fields of each record. Internal to Refract.
 */
@NullMarked
package dev.refract.format.log;

import org.jspecify.annotations.NullMarked;
