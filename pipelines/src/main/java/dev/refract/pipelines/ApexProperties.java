package dev.refract.pipelines;

import dev.refract.schemas.BadDataException;
import dev.refract.steps.TupleClassStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an Apex application's properties mean to Refract. */
final class ApexProperties {
  private static final Pattern OPERATOR_PROPERTY =
      Pattern.compile(
          "(?:dt|apex)\\.(?<operator>(?:application\\.[^.]+\\.)?operator\\.[^.]+)\\."
              + "(?:(?:prop\\.)?(?<property>\\w+)"
              + "|(?:input|output)?port\\.[^.]+\\.attr\\.(?<attribute>\\w+))");

  private final PropertiesXml xml;

  /** Names of properties, by their operator. */
  private final Map<String, String> directories = new LinkedHashMap<>();

  private final Map<String, String> fileNames = new LinkedHashMap<>();
  private final List<String> tupleClasses = new ArrayList<>();

  /** Classifies the named properties, and prints a note for each one that is ignored. */
  ApexProperties(PropertiesXml xml, List<String> names) {
    this.xml = xml;
    for (String name : names) {
      Matcher parts = OPERATOR_PROPERTY.matcher(name);
      String property = parts.matches() ? parts.group("property") : "";
      if ("filePath".equals(property)) {
        directories.put(parts.group("operator"), name);
      } else if ("outFileName".equals(property)) {
        fileNames.put(parts.group("operator"), name);
      } else if ("sleepTime".equals(property)) {
        note(name + " has no meaning on Beam, and is ignored");
      } else if (property == null && parts.group("attribute").equals("TUPLE_CLASS")) {
        tupleClasses.add(name);
      } else if (name.matches("(?s)(dt|apex)\\..*") || !xml.isVariable(name)) {
        note(name + " is not a property that Refract uses, and is ignored");
      }
    }
  }

  private void note(String text) {
    Console.note(BadDataException.printable(text));
  }

  /** The file {@code filePath/outFileName}, or with no file name, the directory. */
  Optional<String> output() {
    Set<String> outputs = new LinkedHashSet<>();
    for (String operator : (fileNames.isEmpty() ? directories : fileNames).keySet()) {
      String directory = directories.get(operator);
      String file = fileNames.get(operator);
      if (directory == null) {
        throw xml.mistake(file + " needs a filePath on the same operator");
      }
      outputs.add(
          xml.get(directory).replaceFirst("/?$", "/") + (file == null ? "" : xml.get(file)));
    }
    return only(outputs, "outputs", "-o");
  }

  /** The class that records pass through, if the thread's class loader has it. */
  Optional<String> tupleClass() {
    Set<String> found = new LinkedHashSet<>();
    for (String name : tupleClasses.stream().map(xml::get).distinct().toList()) {
      if (new TupleClassStep(name).isAvailable()) {
        found.add(name);
      } else {
        note("the TUPLE_CLASS " + name + " is not on --classpath, so the schema alone is used");
      }
    }
    return only(found, "tuple classes", "--tuple-class");
  }

  private Optional<String> only(Set<String> values, String what, String option) {
    if (values.size() > 1) {
      throw xml.mistake(
          "it names several "
              + what
              + ", "
              + String.join(" and ", values)
              + "; choose one with "
              + option);
    }
    return values.stream().findFirst();
  }
}
