package dev.refract.runners.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An Apex job's schema, properties and classes, from a jar that Refract's own loader cannot see.
 */
class ApexIT {
  private static final String OPERATOR = "dt.application.Campaigns.operator.";
  private static final String FROM_JAR = " --classpath job.jar --schema classpath:schema.json";

  private static final String POJO =
      """
      package demo;
      import java.util.Date;
      public class Event {
        public int campaignId, advId;
        public String campaignName, securityCode, parentCampaign;
        public double campaignBudget;
        public Date startDate, endDate;
        public boolean weatherTargeting, optimized;
        public Character weatherTargeted;
      }
      """;

  private static final String FORMAT =
      """
      package demo;
      import dev.refract.format.*;
      import dev.refract.schemas.*;
      public class FirstField implements DataFormat {
        record Formatter() implements DataFormatter {
          public RecordEncoder createEncoder() {
            return (record, out) -> out.append("<" + record.field(0).getLong() + ">");
          }
        }
        public String name() { return "first"; }
        public DataFormatter createFormatter(RecordSchema schema, FormatOptions options, long seed) {
          return new Formatter();
        }
      }
      """;

  @TempDir static Path directory;
  private static Shell shell;

  @BeforeAll
  static void packageTheJob() throws Exception {
    shell = new Shell(directory);
    Path classes = directory.resolve("classes");
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(services.resolve("dev.refract.format.DataFormat"), "demo.FirstField\n");
    String fields =
        Stream.of(
                ("campaignId Integer,advId Integer,campaignName String,campaignBudget Double,"
                        + "startDate Date,endDate Date,securityCode String,weatherTargeting Boolean,"
                        + "optimized Boolean,parentCampaign String,weatherTargeted Character")
                    .split(","))
            .map(field -> field.replaceFirst("(.*) (.*)", "{\"name\":\"$1\",\"type\":\"$2\"}"))
            .collect(Collectors.joining(","));
    Files.writeString(
        classes.resolve("schema.json"),
        "{\"separator\":\"|\",\"lineDelimiter\":\"\\n\",\"fields\":[" + fields + "]}");
    String pojo = Files.writeString(directory.resolve("Event.java"), POJO).toString();
    String format = Files.writeString(directory.resolve("FirstField.java"), FORMAT).toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", classes.toString(), pojo, format))
        .isZero();
    assertThat(
            java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "cf",
                    directory + "/job.jar",
                    "-C",
                    classes.toString(),
                    "."))
        .isZero();
    Files.writeString(
        directory.resolve("in.jsonl"),
        "{\"campaignId\":1234,\"campaignName\":\"SimpleCsvFormatterExample\",\"campaignBudget\":10000.0,"
            + "\"weatherTargeting\":\"false\",\"securityCode\":\"APEX\"}\n");
    configure(
        "apex.xml",
        OPERATOR + "parser.prop.sleepTime=100",
        OPERATOR + "parser.port.out.attr.TUPLE_CLASS=demo.Event",
        OPERATOR + "writer.prop.filePath=${base}/csv",
        OPERATOR + "writer.prop.outFileName=result",
        "base=out");
  }

  private static void configure(String name, String... properties) throws IOException {
    Files.writeString(
        directory.resolve(name),
        Stream.of(properties)
            .map(
                each ->
                    each.replaceFirst(
                        "(.*?)=(.*)", "<property><name>$1\n </name><value> $2 </value></property>"))
            .collect(Collectors.joining("\n", "<configuration>", "</configuration>")));
  }

  @Test
  void aJobGivesApexsOwnResult() throws Exception {
    assertThat(shell.output("./refract convert in.jsonl --config apex.xml" + FROM_JAR))
        .contains("sleepTime has no meaning on Beam")
        .contains("no record has the fields advId, startDate, endDate")
        .hasLineCount(3);
    assertThat(directory.resolve("out/csv/result"))
        .hasContent("1234|0|SimpleCsvFormatterExample|10000.0|||APEX|false|false||\n");
  }

  @Test
  void withoutItsClassTheSchemaAloneIsUsed() throws Exception {
    assertThat(
            shell.output(
                "./refract convert in.jsonl --config apex.xml --schema classes/schema.json -o -"))
        .contains(
            "demo.Event is not on --classpath, so the schema alone is used",
            "1234||SimpleCsvFormatterExample|10000.0|||APEX|false|||\n");
  }

  @Test
  void generatesThroughTheClass() throws Exception {
    assertThat(
            shell.output(
                "./refract generate --count 50 --config apex.xml -o - 2>/dev/null" + FROM_JAR))
        .hasLineCount(50)
        .isEqualTo(
            shell.output(
                "./refract generate --count 50 --to jsonl"
                    + FROM_JAR
                    + " 2>/dev/null | ./refract convert - 2>/dev/null"
                    + FROM_JAR));
  }

  @Test
  void aJarAddsAFormat() throws Exception {
    assertThat(shell.output("./refract convert in.jsonl --to first --classpath job.jar"))
        .startsWith("<1234>");
    assertThat(
            shell.output(
                "./refract sort in.jsonl --order-by campaignId --to first --classpath './*'"))
        .startsWith("<1234>");
  }

  @Test
  void theFileSetsAnyOptionAndFlagsWin() throws Exception {
    configure(
        "own.xml",
        "refract.classpath=classes",
        "refract.schema=classpath:schema.json",
        "refract.input=in.jsonl",
        "refract.separator=;",
        "refract.header=true",
        "refract.count=3",
        "refract.targetParallelism=1");
    assertThat(shell.output("./refract convert --config own.xml"))
        .startsWith("campaignId;advId;")
        .contains("1 written");
    assertThat(
            shell.output(
                "./refract convert in.jsonl --separator : --no-header --config=own.xml --targetParallelism=2"))
        .startsWith("1234::Simple")
        .contains("1 written");
    assertThat(shell.output("./refract generate --config own.xml")).contains("3 written");
  }

  private static void assertRefused(String options, String message) throws Exception {
    Shell.Result result = shell.run("./refract convert in.jsonl " + options);
    assertThat(result.output()).contains(message).doesNotContain("\tat ", "hidden words");
    assertThat(result.code()).isEqualTo(2);
  }

  @Test
  void mistakesInTheFileAreNamed() throws Exception {
    configure("typo.xml", "refract.seperator=;");
    assertRefused("--config typo.xml", "did you mean --separator?");
    configure("two.xml", OPERATOR + "a.prop.filePath=one", OPERATOR + "b.prop.filePath=two");
    assertRefused("--config two.xml", "several outputs, one/ and two/; choose one with -o");
    Files.writeString(directory.resolve("broken.xml"), "<configuration>\n<property>");
    assertRefused("--config broken.xml", "broken.xml: line 2 is not valid XML");
    assertRefused("--config absent.xml", "cannot read the configuration absent.xml");
  }

  @Test
  void anExternalEntityIsNeverRead() throws Exception {
    Files.writeString(directory.resolve("other.txt"), "hidden words");
    Files.writeString(
        directory.resolve("entity.xml"),
        "<!DOCTYPE configuration [<!ENTITY other SYSTEM \"other.txt\">]><configuration>"
            + "<property><name>refract.to</name><value>&other;</value></property></configuration>");
    assertRefused("--config entity.xml", "external entity");
  }

  @Test
  void mistakesInClassesAreNamed() throws Exception {
    assertRefused("--classpath absent.jar", "absent.jar, which is not there");
    assertRefused("--classpath in.jsonl", "cannot be read as a jar");
    assertRefused("--classpath job.jar --tuple-class demo.Event", "needs a --schema");
    assertRefused(
        "--classpath job.jar --tuple-class demo.Event --schema examples/events.schema.json",
        "TimeStamp");
  }
}
