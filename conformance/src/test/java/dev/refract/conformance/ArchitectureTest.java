package dev.refract.conformance;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.properties.CanBeAnnotated.Predicates.annotatedWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the arrows of docs/architecture.md that Maven's modules do not. This module is built last,
 * so it sees them all.
 */
class ArchitectureTest {
  private static final String[] ENGINES = {
    "org.apache.beam.runners..", "org.apache.spark..", "org.apache.flink.."
  };

  private static JavaClasses classes;

  @BeforeAll
  static void importEveryModule() throws IOException {
    try (Stream<Path> found =
        Files.find(Path.of(".."), 5, (path, about) -> path.endsWith("target/classes"))) {
      classes =
          new ClassFileImporter()
              .importPaths(
                  found
                      .filter(path -> !path.toString().matches("\\.\\./(benchmarks|examples)/.*"))
                      .toList());
    }
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(classes);
  }

  @Test
  void seesTheRunnersAndExtensions() {
    assertThat(classes)
        .extracting(JavaClass::getSimpleName)
        .contains("SparkEngine", "FlinkEngine", "HdfsStorage", "ParseJsonProvider");
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.refract.(**)").should().beFreeOfCycles().check(classes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"format", "codec", "steps", "expr"})
  void whatHandlesOneRecordKnowsNoBeamAndNoFiles(String room) {
    forbid(
        "dev.refract." + room + "..",
        "org.apache.beam..",
        "dev.refract.files..",
        "dev.refract.sort..",
        "dev.refract.records..",
        "dev.refract.generate..");
  }

  @Test
  void formatsKnowNeitherEachOtherNorSteps() {
    slices().matching("dev.refract.format.(*)..").should().notDependOnEachOther().check(classes);
    forbid("dev.refract.format..", "dev.refract.steps..", "dev.refract.expr..");
    forbid("dev.refract.codec..", "dev.refract.format..");
  }

  @ParameterizedTest
  @ValueSource(strings = {"files", "sort", "steps", "expr"})
  void stagesAndStepsKnowNoFormat(String room) {
    forbid("dev.refract." + room + "..", "dev.refract.format.*..");
  }

  @Test
  void readingAndWritingMeetOnlyInTheJob() {
    forbid(
        "dev.refract.files.write",
        "dev.refract.files.read",
        "dev.refract.files.input",
        "dev.refract.files.job");
  }

  @Test
  void onlyTheRunnersKnowAnEngine() {
    noClasses()
        .that()
        .resideInAPackage("dev.refract..")
        .and()
        .resideOutsideOfPackage("dev.refract.runners..")
        .should()
        // Not an engine, but what the expansion service hands out its jar with.
        .dependOnClassesThat(
            resideInAnyPackage(ENGINES).and(resideOutsideOfPackage("..fnexecution.artifact")))
        .check(classes);
    slices().matching("dev.refract.runners.(*)..").should().notDependOnEachOther().check(classes);
  }

  /** The schemas jar renames Jackson's packages, so no other module may refer to them. */
  @Test
  void jacksonStaysInTheSchemasModule() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.refract.schemas..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("tools.jackson..", "dev.refract.shaded..")
        .check(classes);
  }

  @Test
  void theCommandsUseOnlyTheApi() throws IOException {
    Set<String> api =
        Pattern.compile("(?m)^\\| `(dev\\.refract\\.[a-z.]+)` \\|")
            .matcher(Files.readString(Path.of("../docs/library.md")))
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.toSet());
    DescribedPredicate<JavaClass> internal =
        DescribedPredicate.describe(
            "are internal to the library",
            type ->
                type.getName().matches("dev\\.refract\\.(?!pipelines).*")
                    && !api.contains(type.getPackageName()));
    noClasses()
        .that()
        .resideInAPackage("dev.refract.pipelines")
        .should()
        .dependOnClassesThat(internal.or(annotatedWith(Internal.class)))
        .orShould()
        .callMethodWhere(
            target(annotatedWith(Internal.class))
                .and(targetOwner(resideInAnyPackage("dev.refract.."))))
        .check(classes);
  }
}
