/**
 * Carries records to and from Java objects. Start with {@link
 * dev.refract.schemas.objects.ClassBinding}. Internal to Refract.
 */
@NullMarked
package dev.refract.schemas.objects;

import org.jspecify.annotations.NullMarked;
