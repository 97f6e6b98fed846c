/**
 * Parquet files. Encodings and metadata are parquet-java's. The file around them is read and
 * written here, because the library's own reader and writer need Hadoop and cannot join row groups
 * that were written apart. Internal to Refract.
 */
@NullMarked
package dev.refract.format.parquet;

import org.jspecify.annotations.NullMarked;
