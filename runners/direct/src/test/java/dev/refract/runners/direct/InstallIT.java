package dev.refract.runners.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Both ways of installing, used from somewhere else. {@code -Drefract.jre=DIR} runs the archive on
 * another Java than the build's.
 */
class InstallIT {
  private static final String SUMMARY = "refract: 2 read, 2 written, 0 rejected\n";

  @TempDir Path dir;

  private static void assertDoesEachJob(Shell shell, String refract) throws Exception {
    shell.output("printf '{\"k\":\"a\",\"t\":2}\\n{\"k\":\"a\",\"t\":1}\\n' >in.jsonl");
    assertThat(
            shell.output(
                refract + " convert in.jsonl --key k --value t --codec snappy -o pairs.seq"))
        .isEqualTo(SUMMARY);
    assertThat(shell.output(refract + " sort pairs.seq --group-by key --order-by value"))
        .isEqualTo("key,value\na,1\na,2\n" + SUMMARY);
    assertThat(shell.output(refract + " --version")).matches("refract \\d.*\n");
  }

  @Test
  void aCheckoutRunsThroughALink() throws Exception {
    assertDoesEachJob(new Shell(dir), "./refract");
  }

  @Test
  void theArchiveRunsOnAJreAloneAndIsNeverWrittenTo() throws Exception {
    Shell shell = new Shell(dir);
    shell.output(
        "mkdir 'a place' bin && tar -xzf '"
            + Shell.ROOT
            + "'/runners/direct/target/refract-*.tar.gz -C 'a place' --strip-components 1");
    shell.output(
        "ln -s '../a place/refract' bin/ && for tool in bash readlink dirname mkdir mv rm; do ln -s $(command -v $tool) bin/; done");
    // Root may write all the same, which the listing would show.
    String before = shell.output("chmod -R a-w 'a place' && ls -lR --full-time 'a place'");
    String bare =
        "env -i PATH=$PWD/bin JAVA_HOME='"
            + System.getProperty("refract.jre", System.getProperty("java.home"))
            + "' ";
    String refract = bare + "HOME=$PWD refract";
    // With no home for a cache, and without the modules that only a JDK is sure to have.
    String least = bare + "JAVA_OPTS=--limit-modules=java.se,jdk.unsupported refract";

    assertDoesEachJob(shell, refract);
    String previous = "pairs.seq";
    for (String next : List.of("a.avro", "b.parquet", "c.csv.zst", "d.jsonl.bz2")) {
      assertThat(shell.output(least + " convert " + previous + " -o " + next))
          .as("all that writing %s prints", next)
          .isEqualTo(SUMMARY);
      previous = next;
    }
    assertThat(shell.output(refract + " convert " + previous))
        .isEqualTo("key,value\na,2\na,1\n" + SUMMARY);
    assertThat(shell.output("ls -lR --full-time 'a place' && chmod -R u+w 'a place'"))
        .isEqualTo(before);
    assertThat(
            shell.output(
                "source <("
                    + refract
                    + " completion); COMP_WORDS=(refract sort --group); COMP_CWORD=2; COMP_LINE='refract sort --group'; _complete_refract 2>/dev/null; echo $COMPREPLY"))
        .isEqualTo("--group-by\n");
  }
}
