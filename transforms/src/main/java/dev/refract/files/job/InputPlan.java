package dev.refract.files.job;

import dev.refract.files.input.InputFile;
import dev.refract.files.input.PartitionFields;
import dev.refract.files.input.ReadPlans;
import dev.refract.files.input.Split;
import dev.refract.files.input.Splitter;
import dev.refract.files.read.BatchReader;
import dev.refract.files.read.ErrorRules;
import dev.refract.files.read.ReadReport;
import dev.refract.files.read.ReadReports;
import dev.refract.files.read.ReadSettings;
import dev.refract.files.storage.FileNames;
import dev.refract.files.storage.Prefetch;
import dev.refract.files.storage.Storage;
import dev.refract.format.DataFormat;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import dev.refract.format.Input;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.FailedRunException;
import dev.refract.schemas.Field;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import dev.refract.schemas.infer.Shape;
import dev.refract.steps.SourceFields;
import dev.refract.steps.chain.StepChain;
import dev.refract.steps.reshape.ElementPaths;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles how matched files are read: their batches, and their schema. */
final class InputPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What one batch's records look like. */
  record Survey(int index, Shape shape, ReadReport report) implements Serializable {}

  private final InputSpec input;
  private final Set<String> namedFields;
  private final PartitionFields partitions;
  final long skipped;
  final List<InputFile> files;
  final List<List<Split>> batches;

  /** The named fields are those that the run's steps refer to. */
  InputPlan(InputSpec input, MatchedFiles matched, Set<String> namedFields) {
    this.input = input;
    this.files = matched.files();
    this.partitions = matched.partitionFields();
    this.skipped = matched.skipped();
    this.namedFields = namedFields;
    this.batches = Splitter.batches(files, input.options(), declared());
  }

  /**
   * The declared schema as parsers get it. Paths into each element of a list are a later step's.
   */
  private @Nullable RecordSchema declared() {
    RecordSchema schema = input.schema();
    if (schema == null) {
      return null;
    }
    return partitions.mark(
        ElementPaths.areIn(schema) ? ElementPaths.withWholeList(schema) : schema);
  }

  List<Split> splits() {
    return batches.stream().flatMap(List::stream).toList();
  }

  long bytes() {
    return files.stream().mapToLong(InputFile::size).sum();
  }

  /** Sums up the input by what is the same on any copy of it, so that it can seed sync markers. */
  long seed() {
    return files.stream()
        .mapToLong(file -> file.size() * 31 + FileNames.name(file.name()).hashCode())
        .reduce(1, (sum, each) -> sum * 0x9E3779B97F4A7C15L + each);
  }

  /** Differs if a file was replaced, even by one of the same size. */
  long fingerprint() {
    return seed() ^ files.stream().map(InputFile::stored).toList().hashCode();
  }

  List<DataFormat> formats() {
    return files.stream().map(InputFile::formatName).distinct().map(Formats::named).toList();
  }

  /** How to read, if the schema is declared or the files bring it. */
  Optional<ReadSettings> knownSettings() {
    Optional<RecordSchema> stored = storedSchema();
    RecordSchema declared = declared();
    if (declared == null) {
      return stored.map(schema -> settings(schema, null));
    }
    RecordSchema own = stored.orElse(declared);
    if (own.type() == declared.type()) {
      return Optional.of(settings(own, null));
    }
    Map<String, String> kept = new HashMap<>(own.settings());
    kept.keySet().removeIf(name -> !name.equals(RecordSchema.CODEC) && !name.startsWith("stored."));
    return Optional.of(settings(declared.withSettings(kept), own));
  }

  Optional<RecordSchema> storedSchema() {
    List<DataFormat> formats = formats();
    Optional<RecordSchema> stored = Optional.empty();
    for (DataFormat format : formats) {
      List<Input> inputs =
          files.stream()
              .filter(file -> file.formatName().equals(format.name()))
              .map(Input.class::cast)
              .toList();
      try (Prefetch unused = ReadPlans.ofSchemas(files)) {
        stored = storedSchema(format, inputs);
      }
      if (stored.isPresent() && formats.size() > 1) {
        throw new ConfigurationException(
            "the input mixes "
                + formats.stream().map(DataFormat::name).collect(Collectors.joining(" and "))
                + " files; "
                + format.name()
                + " must be read in a run of its own");
      }
    }
    return stored;
  }

  private Optional<RecordSchema> storedSchema(DataFormat format, List<Input> inputs) {
    try {
      return format.storedSchema(inputs, declared(), input.options());
    } catch (IOException e) {
      throw new FailedRunException(
          "cannot read the " + format.name() + " input: " + Storage.describe(e), e);
    }
  }

  private ReadSettings settings(RecordSchema schema, @Nullable RecordSchema stored) {
    RecordSchema whole = schema;
    if (input.schema() != null && ElementPaths.areIn(input.schema())) {
      whole = input.schema().withSettings(schema.settings());
    } else if (schema.origin() != RecordSchema.Origin.DECLARED && !partitions.isEmpty()) {
      whole = schema.withFields(partitions.addTo(schema.fields()));
    }
    return new ReadSettings(
        schema,
        stored,
        partitions,
        whole,
        SourceFields.named(namedFields, whole),
        input.options(),
        input.errors());
  }

  /** Looks at a batch's records, up to a number of good ones. */
  static Survey survey(InputSpec input, int index, List<Split> batch, long limit) {
    return survey(input.options(), input.errors(), index, batch, limit);
  }

  static Survey survey(
      FormatOptions options, ErrorRules errors, int index, List<Split> batch, long limit) {
    Shape shape = new Shape();
    BatchReader reader =
        new BatchReader(index, batch, ReadSettings.of(shape.toSchema(), options, errors));
    reader.chain().limitTo(limit);
    return new Survey(index, shape, reader.survey(shape));
  }

  /**
   * How to read, given the surveys of all batches in order.
   *
   * @param expected the fields of a table that is added to. Their types hold whatever this input
   *     looks like.
   */
  ReadSettings inferredSettings(List<Survey> surveys, List<Field> expected) {
    new ReadReports(surveys.stream().map(Survey::report).toList()).throwFirstFailure();
    Shape shape = new Shape();
    surveys.forEach(survey -> shape.merge(survey.shape()));
    RecordSchema inferred = shape.toSchema();
    return settings(
        expected.isEmpty()
            ? inferred
            : inferred.withFields(TableTypes.imposeOn(inferred.fields(), expected, namedFields)),
        null);
  }

  /** The first file that has a field, by its dotted name. It may read part of the input again. */
  Optional<String> firstFileWith(String field, List<Survey> surveys) {
    if (input.schema() != null) {
      return Optional.empty();
    }
    Stream<InputFile> found =
        surveys.stream()
            .filter(survey -> has(survey.shape().toSchema().type(), field))
            .flatMap(survey -> batches.get(survey.index()).stream())
            .filter(
                split ->
                    has(
                        survey(input, 0, List.of(split), StepChain.NO_LIMIT)
                            .shape()
                            .toSchema()
                            .type(),
                        field))
            .map(Split::file);
    Stream<InputFile> stored =
        files.stream()
            .filter(
                file ->
                    storedSchema(file.format(), List.of(file))
                        .filter(own -> has(own.type(), field))
                        .isPresent());
    return found.findFirst().or(stored::findFirst).map(InputFile::name);
  }

  private static boolean has(Type type, String name) {
    return type.members().stream()
        .anyMatch(
            member ->
                type.kind() != Kind.RECORD
                    ? has(member.type(), name)
                    : name.equals(member.name())
                        || (name.startsWith(member.name() + ".")
                            && has(member.type(), name.substring(member.name().length() + 1))));
  }
}
