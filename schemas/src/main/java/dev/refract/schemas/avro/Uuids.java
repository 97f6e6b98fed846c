package dev.refract.schemas.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.UuidText;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;

/** Avro's uuid, which is text in a record whether a string or 16 bytes hold it. */
final class Uuids {

  private Uuids() {}

  static void read(AvroInput in, Value target) {
    ByteBuffer bytes = ByteBuffer.wrap(in.bytes(), in.take(16), 16);
    target.setString(new UUID(bytes.getLong(), bytes.getLong()).toString());
  }

  static void writeString(Value value, ByteBuilder out) {
    AvroOutput.writeBytes(UuidText.of(value).getBytes(UTF_8), out);
  }

  static void writeFixed(Value value, ByteBuilder out) {
    out.append(HexFormat.of().parseHex(UuidText.of(value).replace("-", "")));
  }
}
