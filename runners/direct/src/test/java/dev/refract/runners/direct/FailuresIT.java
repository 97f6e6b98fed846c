package dev.refract.runners.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the process does when it runs short of memory or disk, and what it then says. */
class FailuresIT {
  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void openShell() throws Exception {
    shell = new Shell(directory);
  }

  @Test
  void runningOutOfMemoryEndsTheRunAndIsReported() throws Exception {
    Files.writeString(directory.resolve("in.jsonl"), "{\"a\":\"" + "x".repeat(50 << 20) + "\"}");

    Shell.Result result =
        shell.run(
            "JAVA_OPTS=-Xmx64m timeout 60 ./refract convert in.jsonl -o out.parquet --report run.json");

    assertThat(result.code()).isEqualTo(1);
    assertThat(result.output()).startsWith("refract: out of memory").doesNotContain("\tat ");
    assertThat(directory.resolve("run.json"))
        .content()
        .contains("\"status\":\"failed\"", "out of memory");
    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder("refract", "examples", "in.jsonl", "run.json");
  }

  @Test
  void manyProcessorsWriteBzip2InASmallHeap() throws Exception {
    shell.output("seq 400000 | sed 's/.*/{\"n\":&}/' > in.jsonl");

    shell.output(
        "JAVA_OPTS='-Xmx128m -XX:ActiveProcessorCount=64' ./refract convert in.jsonl --split-size 64k -o out.jsonl.bz2");

    shell.output("./refract convert out.jsonl.bz2 -o back.jsonl && cmp in.jsonl back.jsonl");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sort in.csv --order-by n -o out.csv",
        "convert in.csv",
        "convert - --from csv -o out.csv < in.csv",
        "convert in.csv -o out.parquet",
        "convert in.csv -o out.csv.zst"
      })
  void aTemporaryDirectoryWithNoRoomIsNamedInPlainWords(String command) throws Exception {
    shell.output("(echo n; seq 20000) > in.csv");

    Shell.Result result = shell.run("ulimit -f 64; ./refract " + command);

    assertThat(result.code()).isEqualTo(1);
    // Before that, snappy-java prints a stack trace of its own if it cannot unpack itself.
    assertThat(result.output()).matches("(?s)(.*\n)?refract: [^\n]*\n  Try: [^\n]*\n");
  }

  @Test
  void aFilesNameCannotCommandTheTerminal() throws Exception {
    Files.writeString(directory.resolve("a\u001b[2J.jsonl"), "not JSON");

    assertThat(shell.run("./refract convert a*.jsonl").output())
        .contains("a\\x1b[2J.jsonl, line 1")
        .matches("[ -~\n]*");
  }

  @Test
  void aDryRunChecksEverythingAndWritesOnlyItsReport() throws Exception {
    String convert =
        "./refract convert examples/bad-orders.jsonl --schema examples/orders.schema.json -o out/ --dry-run --report run.json";

    assertThat(shell.run(convert).code()).isEqualTo(1);
    assertThat(directory.resolve("run.json"))
        .content()
        .contains("\"status\":\"failed\"", "\"read\":null,\"written\":0", "line 2, field total");
    assertThat(shell.output(convert + " --on-error continue"))
        .isEqualTo("refract: 3 read, 2 written, 1 rejected\n");
    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder("refract", "examples", "run.json");
  }
}
