package dev.refract.schemas.objects;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Type;
import dev.refract.schemas.Value;
import dev.refract.schemas.json.JsonWriter;
import dev.refract.schemas.text.TextReader;
import dev.refract.schemas.text.TextWriter;

/** Adapts a type that is not an object's own, by the rules that read and write text. */
final class TextConversion implements Adapter {
  private final Adapter own;
  private final Value held;
  private final TextReader reader = new TextReader();

  TextConversion(Type ownType, Adapter own) {
    this.own = own;
    this.held = new Value(ownType);
  }

  @Override
  public Object read(Value value) {
    convert(value, held);
    if (held.isNull()) {
      throw BadDataException.badValue(
          "found an empty string, expected " + held.type(),
          "declare the field as " + held.type() + ", which reads an empty string as null");
    }
    return own.read(held);
  }

  @Override
  public void write(Object object, Value target) {
    own.write(object, held);
    convert(held, target);
  }

  private void convert(Value from, Value to) {
    // A new buffer each time, since a list's earlier elements may still point into theirs.
    ByteBuilder text = new ByteBuilder();
    if (from.kind().isNumber() && to.kind().isNumber()) {
      TextWriter.writeStandard(from, text);
      reader.readJsonNumber(text.array(), 0, text.length(), to);
      return;
    }
    if (from.kind() == Kind.UNION) {
      // As JSON, so that 1 and "1" stay apart.
      JsonWriter.write(from, text);
    } else {
      TextWriter.write(from, text);
    }
    reader.read(text.array(), 0, text.length(), to);
  }
}
