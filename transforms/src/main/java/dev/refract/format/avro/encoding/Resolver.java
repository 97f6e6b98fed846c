package dev.refract.format.avro.encoding;

import dev.refract.schemas.BadDataException;
import dev.refract.schemas.Type;
import dev.refract.schemas.check.RecordCompleter;
import dev.refract.schemas.stored.SparkCalendar;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Compiles decoders by Avro's rules of schema resolution. It departs from them in three ways: a
 * nullable field that the writer lacks needs no default, a record's name counts only in choosing
 * among a union's branches, and times and decimals keep their meaning where unit or scale differ.
 */
final class Resolver {
  private final IdentityHashMap<Schema, IdentityHashMap<Schema, RecordDecoder>> records =
      new IdentityHashMap<>();
  private final IdentityHashMap<Schema, Skipper> skippers = new IdentityHashMap<>();
  private final Map<String, String> metadata;
  private final Fillers fillers;
  private boolean lossless = true;
  private boolean rebases;

  Resolver() {
    this(Map.of(), new Fillers());
  }

  /** A resolver for a file whose header has this metadata. */
  Resolver(Map<String, String> metadata, Fillers fillers) {
    this.metadata = metadata;
    this.fillers = fillers;
  }

  Fillers fillers() {
    return fillers;
  }

  /** The legacy calendar that the writer used for a type, if it used one. */
  @Nullable SparkCalendar calendarOf(Type written) {
    SparkCalendar calendar = SparkCalendar.of(written, metadata);
    rebases |= calendar != null;
    return calendar;
  }

  /** Whether any decoder changes the calendar, so that the writer's bytes cannot be copied. */
  boolean rebases() {
    return rebases;
  }

  /** Whether the decoders compiled so far keep every field and value that was written. */
  boolean isLossless() {
    return lossless;
  }

  void noteLoss() {
    lossless = false;
  }

  Skipper skipper(Schema schema) {
    return Skipper.of(schema, skippers);
  }

  /** A decoder of a writer's values into cells of the reader's type. */
  ValueDecoder resolve(Schema writer, Schema reader) {
    if (!writer.isUnion()) {
      return intoBranch(writer, reader);
    }
    List<Schema> written = writer.getTypes();
    ValueDecoder[] branches = new ValueDecoder[written.size()];
    int readable = 0;
    for (int i = 0; i < branches.length; i++) {
      Schema branch = written.get(i);
      if (branchFor(branch, reader) != null) {
        branches[i] = intoBranch(branch, reader);
        readable += branch.getType() == Schema.Type.NULL ? 0 : 1;
      } else {
        branches[i] = refusing(branch, reader);
      }
    }
    if (readable == 0 && !StandIns.valueBranches(writer).isEmpty()) {
      throw IncompatibleSchemaException.between(writer, reader);
    }
    if (branches.length == 2 && writer.isNullable() && reader.isNullable()) {
      int nullIndex = written.get(0).getType() == Schema.Type.NULL ? 0 : 1;
      ValueDecoder present = branches[1 - nullIndex];
      return (in, target) -> {
        if (in.readIndex(2) == nullIndex) {
          target.setNull();
        } else {
          present.read(in, target);
        }
      };
    }
    return (in, target) -> branches[in.readIndex(branches.length)].read(in, target);
  }

  /** As in Avro, a branch that the reader lacks matters only once a record takes it. */
  private ValueDecoder refusing(Schema branch, Schema reader) {
    noteLoss();
    BadDataException problem =
        branch.getType() == Schema.Type.NULL
            ? RecordCompleter.missing()
            : BadDataException.badValue(
                "found "
                    + IncompatibleSchemaException.describe(branch)
                    + ", expected "
                    + IncompatibleSchemaException.describe(reader),
                "add a branch for it to the schema");
    return (in, target) -> {
      throw problem;
    };
  }

  private ValueDecoder intoBranch(Schema writer, Schema reader) {
    Schema branch = branchFor(writer, reader);
    if (branch == null) {
      throw IncompatibleSchemaException.between(writer, reader);
    }
    if (branch.getType() == Schema.Type.NULL) {
      return (in, target) -> target.setNull();
    }
    ValueDecoder decoder = single(StandIns.unwrap(writer), StandIns.unwrap(branch));
    List<Schema> choices = StandIns.valueBranches(reader);
    if (choices.size() == 1) {
      return decoder;
    }
    int index = choices.indexOf(branch);
    return (in, target) -> {
      decoder.read(in, target.choose(index));
      if (target.branch().isNull()) {
        target.setNull();
      }
    };
  }

  /** The branch with the same name or alias, or else the first of the same type or a wider one. */
  private static @Nullable Schema branchFor(Schema writer, Schema reader) {
    List<Schema> sameType = new ArrayList<>(StandIns.branches(reader));
    sameType.removeIf(branch -> branch.getType() != writer.getType());
    Schema byAlias = null;
    for (Schema branch : sameType) {
      if (branch.getFullName().equals(writer.getFullName())) {
        return branch;
      }
      if (byAlias == null
          && (branch.getName().equals(writer.getName())
              || branch.getAliases().contains(writer.getFullName()))) {
        byAlias = branch;
      }
    }
    if (byAlias != null) {
      return byAlias;
    }
    // Among several named types, only a name says which one is meant.
    if (sameType.size() == 1) {
      return sameType.get(0);
    }
    for (Schema branch : StandIns.branches(reader)) {
      if (branch.getType() != writer.getType()
          && ScalarDecoders.promotes(StandIns.unwrap(writer), StandIns.unwrap(branch))) {
        return branch;
      }
    }
    return null;
  }

  private ValueDecoder single(Schema writer, Schema reader) {
    if (StandIns.isScalar(writer) && StandIns.isScalar(reader)) {
      return ScalarDecoders.of(writer, reader, this);
    }
    if (StandIns.isMap(writer) && StandIns.isMap(reader)) {
      return collection(
          resolve(StandIns.keyOf(writer), StandIns.keyOf(reader)),
          resolve(StandIns.valueOf(writer), StandIns.valueOf(reader)));
    }
    if (writer.getType() != reader.getType() || StandIns.isMap(reader)) {
      throw IncompatibleSchemaException.between(writer, reader);
    }
    return writer.getType() == Schema.Type.RECORD
        ? record(writer, reader)
        : collection(null, resolve(writer.getElementType(), reader.getElementType()));
  }

  RecordDecoder record(Schema writer, Schema reader) {
    IdentityHashMap<Schema, RecordDecoder> byReader =
        records.computeIfAbsent(writer, schema -> new IdentityHashMap<>());
    RecordDecoder decoder = byReader.get(reader);
    if (decoder == null) {
      decoder = new RecordDecoder(writer.getFields().size());
      byReader.put(reader, decoder);
      decoder.compile(writer, reader, this);
    }
    return decoder;
  }

  private static ValueDecoder collection(@Nullable ValueDecoder keys, ValueDecoder values) {
    return (in, target) -> {
      in.enter();
      target.start();
      for (long count = in.readCount(); count > 0; count = in.countAfterItem(count)) {
        int start = in.position();
        int index = keys == null ? target.size() : target.size() / 2;
        try {
          if (keys != null) {
            keys.read(in, target.add());
          }
          values.read(in, target.add());
        } catch (BadDataException e) {
          throw e.inField("[" + index + "]");
        }
        in.endValue(start);
      }
      in.leave();
    };
  }
}
