package dev.refract.steps;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.DataRecord;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Value;
import dev.refract.schemas.objects.ClassBinding;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Passes each record through a POJO or a Java record and back, as Apex's {@code TUPLE_CLASS} does.
 * Primitives turn nulls into 0 and false, and the class's getters and setters are called.
 *
 * <pre>{@code ConvertFiles.of(input, output).withStep(new TupleClassStep("com.example.Campaign"))}
 * </pre>
 */
public record TupleClassStep(String className) implements RecordStep {
  /** Whether the thread's class loader has the class. None of its code is run. */
  public boolean isAvailable() {
    return find().isPresent();
  }

  @Override
  public Operator bind(RecordSchema input) {
    if (input.origin() != RecordSchema.Origin.DECLARED) {
      throw new ConfigurationException(
          "the tuple class " + className + " needs a --schema, to say which fields it carries");
    }
    Class<?> type =
        find()
            .orElseThrow(
                () ->
                    new ConfigurationException(
                        "there is no class " + className + "; name its jar with --classpath"));
    try {
      return new RoundTrip<>(input, ClassBinding.of(type, SourceFields.withoutAny(input).type()));
    } catch (LinkageError e) {
      throw unusable(e);
    }
  }

  private Optional<Class<?>> find() {
    try {
      return Optional.of(
          Class.forName(className, false, Thread.currentThread().getContextClassLoader()));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    } catch (LinkageError e) {
      throw unusable(e);
    }
  }

  private ConfigurationException unusable(LinkageError e) {
    return new ConfigurationException(
        "cannot load " + className + " (" + e + "); put all that it needs on --classpath", e);
  }

  private static final class RoundTrip<T> implements Operator {
    private final RecordSchema schema;
    private final ClassBinding<T> binding;
    private @Nullable Value ownFields;

    RoundTrip(RecordSchema schema, ClassBinding<T> binding) {
      this.schema = schema;
      this.binding = binding;
    }

    @Override
    public RecordSchema schema() {
      return schema;
    }

    @Override
    public void process(DataRecord record, Consumer<DataRecord> next) {
      if (ownFields == null) {
        RecordSchema fields = SourceFields.withoutAny(schema);
        ownFields =
            DataRecord.viewOf(
                    fields,
                    IntStream.range(0, fields.fields().size()).mapToObj(record::field).toList())
                .root();
      }
      binding.write(binding.read(ownFields), ownFields);
      next.accept(record);
    }
  }
}
