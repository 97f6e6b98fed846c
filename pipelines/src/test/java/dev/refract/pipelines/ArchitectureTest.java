package dev.refract.pipelines;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.refract");

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(CLASSES);
  }

  @Test
  void schemasKnowNothingOfBeamOrFormats() {
    forbid(
        "dev.refract.schemas..",
        "org.apache.beam..",
        "dev.refract.format..",
        "dev.refract.files..");
  }

  @Test
  void formatsKnowNothingOfBeamOrEachOther() {
    forbid(
        "dev.refract.format..",
        "org.apache.beam..",
        "dev.refract.files..",
        "dev.refract.sort..",
        "dev.refract.records..",
        "dev.refract.generate..");
    forbid(
        "dev.refract.codec..", "org.apache.beam..", "dev.refract.format..", "dev.refract.files..");
    slices().matching("dev.refract.format.(*)..").should().notDependOnEachOther().check(CLASSES);
  }

  @Test
  void theFileTransformsAndTheSortKnowNoFormat() {
    forbid("dev.refract.files..", "dev.refract.format.*..");
    forbid("dev.refract.sort..", "dev.refract.format.*..");
  }

  @Test
  void nothingKnowsARunnerOrHadoop() {
    forbid(
        "dev.refract..",
        "org.apache.beam.runners..",
        "org.apache.hadoop..",
        "org.apache.spark..",
        "org.apache.flink..");
  }

  @Test
  void theLibraryKnowsNothingOfTheCommands() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.refract.pipelines..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.refract.pipelines..", "picocli..")
        .check(CLASSES);
  }
}
