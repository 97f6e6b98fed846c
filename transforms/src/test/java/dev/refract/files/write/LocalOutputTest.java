package dev.refract.files.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.refract.Runs;
import dev.refract.files.FileOutput;
import dev.refract.files.job.OutputPlan;
import dev.refract.format.DataFormatter;
import dev.refract.format.FormatOptions;
import dev.refract.format.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may read what a run writes on a local disk, and what its failures say. */
class LocalOutputTest {
  private static final DataFormatter CSV =
      Formats.named("csv").createFormatter(Runs.schema("text String"), FormatOptions.NONE, 1);

  @TempDir Path dir;

  private FileOutput to(String name) {
    return FileOutput.to(dir + "/" + name).withOverwrite();
  }

  private static Target plan(FileOutput output) {
    return new OutputPlan(output.spec()).resolve(true, false);
  }

  private static Part write(Target target) throws IOException {
    try (PartWriter writer = new PartWriter(target, CSV, 1)) {
      writer.append(new byte[] {'a', '\n'}, 0, 2);
      return writer.finish();
    }
  }

  private static void publish(Target target, Part part) throws IOException {
    new Publisher(target).publish(CSV, List.of(part), new Rejects(1, out -> out.write('\n')));
    target.staging().remove();
  }

  private static void run(FileOutput output) throws IOException {
    Target target = plan(output);
    publish(target, write(target));
  }

  private String mode(String name) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(dir.resolve(name)));
  }

  private void chmod(String name, String mode) throws IOException {
    Files.setPosixFilePermissions(dir.resolve(name), PosixFilePermissions.fromString(mode));
  }

  @Test
  void stagingIsPrivateAndNewOutputIsAsTheUmaskMakesIt() throws IOException {
    Files.createFile(Files.createDirectory(dir.resolve("usual")).resolve("file"));
    Target target = plan(to("new/out/"));
    Part part = write(target);
    assertThat(mode(target.staging().directory())).isEqualTo("rwx------");
    publish(target, part);

    assertThat(List.of(mode("new"), mode("new/out"))).containsOnly(mode("usual"));
    assertThat(List.of(mode("new/out/part-00000.csv"), mode("new/out/_SUCCESS")))
        .containsOnly(mode("usual/file"));
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndItsRejectsAreNoMoreOpen() throws IOException {
    run(to("out.csv"));
    chmod("out.csv", "rw-------");
    run(to("out.csv"));
    assertThat(List.of(mode("out.csv"), mode("out.csv.rejects.jsonl"))).containsOnly("rw-------");

    run(to("out.csv").withRejects(dir + "/elsewhere/bad.jsonl"));
    assertThat(mode("elsewhere/bad.jsonl")).isEqualTo("rw-------");
    assertThat(dir.resolve("elsewhere").toFile().list()).containsExactly("bad.jsonl");
  }

  @Test
  void partsWithNewNamesAreAsPrivateAsThoseTheyReplace() throws IOException {
    run(to("out/"));
    chmod("out/part-00000.csv", "rw-r-----");
    run(to("out/").withShards(2));

    assertThat(List.of(mode("out/part-00000.csv"), mode("out/part-00001.csv")))
        .containsOnly("rw-r-----");
    assertThat(mode("out/_rejects.jsonl")).endsWith("-----");
  }

  @Test
  void rejectsOutsideAPrivateDirectoryArePrivate() throws IOException {
    Files.createDirectory(dir.resolve("out"));
    chmod("out", "rwx------");
    run(to("out/").withRejects(dir + "/bad.jsonl"));

    assertThat(mode("bad.jsonl")).isEqualTo("rw-------");
  }

  @Test
  void rootKeepsTheOwner() throws IOException {
    Path out = Files.createFile(dir.resolve("out.csv"));
    assumeTrue(Files.getAttribute(out, "unix:uid").equals(0));
    Files.setAttribute(out, "unix:uid", 4321);
    Files.setAttribute(out, "unix:gid", 8765);
    run(to("out.csv"));

    assertThat(Files.readAttributes(out, "unix:uid,gid,size").values())
        .containsOnly(4321, 8765, 2L);
  }

  @Test
  void theLoserOfARaceIsToldSo() throws IOException {
    Target slow = plan(to("out.csv"));
    Part part = write(slow);
    run(to("out.csv"));

    assertThatThrownBy(() -> publish(slow, part))
        .hasMessageContaining("another run published it first");
    assertThatThrownBy(
            () ->
                slow.staging()
                    .guard(
                        () -> slow.storage().read(slow.staging().path(part.files().get(0).name()))))
        .hasMessageContaining("another run published it first");
  }

  @Test
  void aFullDiskIsNamed() {
    assertThat(
            plan(to("out.csv")).staging().cannotWrite(new IOException("No space left on device")))
        .hasMessageContaining("free some space in " + dir);
  }

  @Test
  void aDryRunLeavesNothing() throws IOException {
    run(to("new/out/").withDryRun());

    assertThat(dir).isEmptyDirectory();
  }
}
