package dev.refract.pipelines;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the library to the packages that docs/library.md lists as its API. */
class ApiTest {
  private static final Path ROOT = Path.of(System.getProperty("refract.root", ".."));

  private static Set<String> packages;
  private static List<JavaClass> types;

  @BeforeAll
  static void readTheList() throws IOException {
    packages = found("(?m)^\\| `(dev\\.refract\\.[a-z.]+)` \\|", read("docs/library.md"));
    types =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.refract")
                .stream()
                .filter(ApiTest::isApi)
                .toList();
    assertThat(types).extracting(JavaClass::getPackageName).containsAll(packages).isNotEmpty();
  }

  @Test
  void noSignatureExposesAnInternalType() {
    assertThat(
            types.stream()
                .flatMap(
                    type ->
                        exposedBy(type)
                            .filter(exposed -> !isApi(exposed))
                            .map(exposed -> type.getName() + " exposes " + exposed.getName())))
        .isEmpty();
  }

  @Test
  void theManualShowsOrLeadsToEveryType() throws IOException {
    Set<String> shown = new HashSet<>();
    for (String code : found("(?s)(```java.*?```|`[^`\n]+`)", read("{README.md,docs/*.md}"))) {
      shown.addAll(found("(\\w+)", code));
    }
    Deque<JavaClass> open = new ArrayDeque<>();
    types.stream().filter(type -> shown.contains(type.getSimpleName())).forEach(open::add);
    Set<JavaClass> reached = new HashSet<>();
    while (!open.isEmpty()) {
      JavaClass type = open.pop();
      if (isApi(type) && reached.add(type)) {
        exposedBy(type).forEach(open::add);
      }
    }
    assertThat(types).filteredOn(type -> !reached.contains(type)).isEmpty();
  }

  @Test
  void everyOtherPackageSaysThatItIsInternal() throws IOException {
    List<Path> infos = files("{schemas,transforms}/src/main/**/package-info.java");
    assertThat(infos).hasSizeGreaterThan(packages.size());
    for (Path info : infos) {
      String text = Files.readString(info).replaceAll("[\\s*]+", " ");
      assertThat(text.contains("Internal to Refract."))
          .as("%s says that it is internal", info)
          .isEqualTo(!packages.containsAll(found("package ([\\w.]+);", text)));
    }
  }

  @Test
  void theJavadocHoldsTheApiAlone() throws IOException {
    assertThat(found("<sourceFileInclude>(.*)/\\*\\.java<", read("pom.xml")))
        .map(directory -> directory.replace('/', '.'))
        .containsExactlyInAnyOrderElementsOf(packages);
  }

  @Test
  void theExamplesAndTheBenchmarkNeedNothingElse() throws IOException {
    String sources = read("{examples/*,benchmarks/library}/src/**.java");
    assertThat(
            found("import (?:static )?(dev\\.refract\\.(?!benchmarks)[a-z.]+)\\.[A-Z*]", sources))
        .isNotEmpty()
        .isSubsetOf(packages);
  }

  private static boolean isApi(JavaClass type) {
    return type.getModifiers().contains(PUBLIC)
        && !type.isAnnotatedWith(Internal.class)
        && packages.contains(type.getPackageName())
        && type.getEnclosingClass().map(ApiTest::isApi).orElse(true);
  }

  /** Refract's types that a user of this one meets, in its supertypes and its members. */
  private static Stream<JavaClass> exposedBy(JavaClass type) {
    Stream<JavaClass> above =
        Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
            .map(JavaType::getAllInvolvedRawTypes)
            .flatMap(Set::stream);
    Stream<JavaClass> inMembers =
        type.getMembers().stream()
            .filter(ApiTest::isVisible)
            .flatMap(member -> member.getAllInvolvedRawTypes().stream());
    return Stream.concat(above, inMembers)
        .filter(exposed -> exposed.getName().startsWith("dev.refract."));
  }

  private static boolean isVisible(JavaMember member) {
    return (member.getModifiers().contains(PUBLIC) || member.getModifiers().contains(PROTECTED))
        && !member.getModifiers().contains(SYNTHETIC)
        && !member.isAnnotatedWith(Internal.class);
  }

  private static Set<String> found(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(m -> m.group(1)).collect(toSet());
  }

  private static String read(String glob) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : files(glob)) {
      text.append(Files.readString(file));
    }
    return text.toString();
  }

  private static List<Path> files(String glob) throws IOException {
    var matcher = ROOT.getFileSystem().getPathMatcher("glob:" + glob);
    try (Stream<Path> all = Files.walk(ROOT)) {
      return all.filter(file -> matcher.matches(ROOT.relativize(file))).toList();
    }
  }
}
