package dev.refract.format.avro.encoding;

import dev.refract.schemas.Limits;

/** A record is nested too deeply for the recursive decoders. */
final class TooDeepException extends MalformedAvroException {
  private static final long serialVersionUID = 1;

  TooDeepException() {
    super("the record is nested deeper than the limit of " + Limits.NESTING);
  }
}
