package dev.refract.schemas.json;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.ByteBuilder;
import dev.refract.schemas.Limits;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.Utf8;
import tools.jackson.core.ErrorReportConfiguration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonEncoding;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.io.ContentReference;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.JsonReadContext;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.UTF8StreamJsonParser;
import tools.jackson.core.sym.ByteQuadsCanonicalizer;
import tools.jackson.core.util.BufferRecycler;

/**
 * Jackson's parser with three additions. It can be pointed at one record after another. It tells
 * where a token lies in the input, so that values are sliced and not copied. And it steps straight
 * over a key that was expected. The input must be valid UTF-8.
 */
public final class JsonCursor extends UTF8StreamJsonParser {
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder()
          .maxNestingDepth(Limits.NESTING)
          .maxStringLength(Integer.MAX_VALUE)
          .maxNumberLength(Integer.MAX_VALUE)
          .maxNameLength(Integer.MAX_VALUE)
          .build();

  private final JsonReadContext root;
  private int start;

  // The last number that takePlainNumber read. Jackson knows nothing of it.
  private int numberStart;
  private int numberEnd;

  /** A cursor for strict JSON. */
  public JsonCursor() {
    this(0);
  }

  /** A cursor that also takes a bare NaN or Infinity, as Python writes them. */
  public static JsonCursor forData() {
    return new JsonCursor(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.getMask());
  }

  private JsonCursor(int features) {
    super(
        ObjectReadContext.empty(),
        new IOContext(
            LIMITS,
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            false,
            JsonEncoding.UTF8),
        0,
        features,
        null,
        ByteQuadsCanonicalizer.createRoot()
            .makeChild(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES.getMask()),
        new byte[0],
        0,
        0,
        0,
        false);
    root = _streamReadContext;
  }

  /** Starts to read another JSON text, and returns its first token. */
  public JsonToken open(byte[] bytes, int from, int to) {
    _inputBuffer = bytes;
    _inputPtr = start = from;
    _inputEnd = to;
    _streamReadContext = root;
    _currToken = null;
    _nextToken = null;
    _tokenIncomplete = false;
    numberEnd = -1;
    JsonToken first = nextToken();
    if (first == null) {
      throw SyntaxErrors.of("there is no value");
    }
    return first;
  }

  /**
   * Moves to the value of an object's next member, if its key is the one expected. Otherwise, and
   * for anything unusual, it returns false and leaves the member to Jackson.
   */
  boolean nextValueIfKey(ObjectKeys.Key<?> key) {
    byte[] json = _inputBuffer;
    int end = _inputEnd;
    int at = skipSpace(_inputPtr);
    if (_streamReadContext.hasCurrentIndex()) {
      if (_tokenIncomplete || at == end || json[at] != ',') {
        return false;
      }
      at = skipSpace(at + 1);
    }
    at = key.endIfAt(json, at, end);
    if (at < 0 || (at = skipSpace(at)) == end) {
      return false;
    }
    JsonReadContext object = _streamReadContext;
    if (json[at] == '"') {
      _inputPtr = at + 1;
      _tokenIncomplete = true;
      _currToken = JsonToken.VALUE_STRING;
    } else if (!takePlainNumber(at) && !takeOther(at)) {
      return false;
    }
    object.expectComma();
    return true;
  }

  private int skipSpace(int from) {
    int at = from;
    while (at < _inputEnd && _inputBuffer[at] <= ' ' && JsonText.isSpace(_inputBuffer[at])) {
      at++;
    }
    return at;
  }

  /** Steps over a number with no exponent, whose digits Jackson would copy. */
  private boolean takePlainNumber(int from) {
    byte[] json = _inputBuffer;
    int first = json[from] == '-' ? from + 1 : from;
    int point = JsonText.digitsEnd(json, first, _inputEnd);
    if (point == first || point == _inputEnd || (json[first] == '0' && point > first + 1)) {
      return false;
    }
    int end = json[point] == '.' ? JsonText.digitsEnd(json, point + 1, _inputEnd) : point;
    if (end == point + 1 || end == _inputEnd || (json[end] | 0x20) == 'e') {
      return false;
    }
    numberStart = from;
    _inputPtr = numberEnd = end;
    _currToken = end == point ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    return true;
  }

  private boolean takeOther(int at) {
    JsonToken token =
        switch (_inputBuffer[at]) {
          case '{' -> JsonToken.START_OBJECT;
          case '[' -> JsonToken.START_ARRAY;
          case 't' -> JsonToken.VALUE_TRUE;
          case 'f' -> JsonToken.VALUE_FALSE;
          case 'n' -> JsonToken.VALUE_NULL;
          default -> null;
        };
    if (token == null) {
      return false;
    }
    _inputPtr = at + 1;
    _currToken = token;
    switch (_inputBuffer[at]) {
      case '{' -> createChildObjectContext(0, 0);
      case '[' -> createChildArrayContext(0, 0);
      case 't' -> _matchTrue();
      case 'f' -> _matchFalse();
      default -> _matchNull();
    }
    return true;
  }

  /** Refuses anything but white space after the value. */
  public void expectEnd() {
    if (_tokenIncomplete) {
      _skipString();
    }
    for (int i = _inputPtr; i < _inputEnd; i++) {
      if (!JsonText.isSpace(_inputBuffer[i])) {
        throw SyntaxErrors.of(
            "found "
                + BadDataException.excerpt(_inputBuffer, i, _inputEnd - i)
                + " after the end of the value");
      }
    }
  }

  /** Puts one of Jackson's complaints in words for the user. */
  public BadDataException explain(JacksonException e) {
    return SyntaxErrors.explain(e, _inputBuffer, start, _inputPtr);
  }

  /**
   * Whether all of the input has been looked at, so that an error may only mean it was too short.
   */
  public boolean isAtEnd() {
    return _inputPtr >= _inputEnd;
  }

  public byte[] buffer() {
    return _inputBuffer;
  }

  /** Where the JSON text ends. */
  int end() {
    return _inputEnd;
  }

  /** Where the current token ends. A string's end is known once it is read or skipped. */
  public int tokenEnd() {
    int end = _inputPtr;
    // Jackson steps over the space after a top-level number.
    return _streamReadContext == root && JsonText.isSpace(_inputBuffer[end - 1]) ? end - 1 : end;
  }

  /** Where the current value starts. Ask before reading it. */
  public int tokenStart() {
    if (_inputPtr == numberEnd) {
      return numberStart;
    }
    return _tokenIncomplete ? _inputPtr - 1 : tokenEnd() - getStringLength();
  }

  /** Steps over the rest of the current value, and returns where it ends. */
  public int skipValue() {
    if (_tokenIncomplete) {
      _skipString();
    } else {
      skipChildren();
    }
    return tokenEnd();
  }

  /** Where the first value of some text ends, or -1 if it is broken or cut off. */
  public int firstValueEnd(byte[] bytes, int from, int to) {
    try {
      open(bytes, from, to);
      return skipValue();
    } catch (JacksonException e) {
      return -1;
    }
  }

  /** The depth of the container that is being read. */
  int depth() {
    return _streamReadContext.getNestingDepth();
  }

  /** Steps out of whatever was entered below a depth. */
  void leaveTo(int depth) {
    while (depth() > depth) {
      nextToken();
    }
  }

  /** Makes the content of the current string a value's slice. */
  void readString(Value target) {
    int from = _inputPtr;
    if (skipPlainString()) {
      target.setSlice(_inputBuffer, from, _inputPtr - 1 - from);
      return;
    }
    char[] chars = getStringCharacters();
    ByteBuilder decoded = target.storage();
    Utf8.encode(chars, getStringOffset(), getStringOffset() + getStringLength(), decoded);
    target.setSlice(decoded);
  }

  @Override
  protected void _skipString() {
    if (!skipPlainString()) {
      super._skipString();
    }
  }

  /** Steps over the current string if nothing in it needs decoding. */
  private boolean skipPlainString() {
    int end = JsonText.plainEnd(_inputBuffer, _inputPtr, _inputEnd);
    if (end == _inputEnd || _inputBuffer[end] != '"') {
      return false;
    }
    _inputPtr = end + 1;
    _tokenIncomplete = false;
    return true;
  }

  @Override
  public void close() {
    // Jackson closes itself at the end of its input, but the next record is still to come.
  }
}
