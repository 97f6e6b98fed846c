package dev.refract.schemas.json;

import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Value;
import dev.refract.schemas.scan.JsonCodec;

/** Provides {@link JsonCodec}. */
public final class JsonService implements JsonCodec {
  @Override
  public Reader newCellReader() {
    return new JsonValueReader()::readCell;
  }

  @Override
  public void read(byte[] json, Value target) {
    new JsonValueReader().read(json, 0, json.length, target);
  }

  @Override
  public void write(Value value, ByteBuilder out) {
    JsonWriter.write(value, out);
  }
}
