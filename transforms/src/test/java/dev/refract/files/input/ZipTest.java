package dev.refract.files.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refract.Runs;
import dev.refract.files.FileOutput;
import dev.refract.files.job.MatchFiles;
import dev.refract.schemas.RefractException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipTest {
  private Tree tree;

  @BeforeEach
  void start(@TempDir Path dir) {
    tree = new Tree(dir);
  }

  private static byte[] zip(int level, String... namesAndContents) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(level);
      for (int i = 0; i < namesAndContents.length; i += 2) {
        zip.putNextEntry(new ZipEntry(namesAndContents[i]));
        zip.write(namesAndContents[i + 1].getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(String... namesAndContents) throws IOException {
    return zip(Deflater.BEST_SPEED, namesAndContents);
  }

  @Test
  void eachVisibleEntryIsAnInputWithItsOwnHeader() throws IOException {
    tree.write(
        "in/a.ZIP",
        zip(
            "d/", "",
            "d/b.csv", "m,n\n4,3\n",
            "./a.csv", "n,m\n1,2\n",
            "empty", "",
            "__MACOSX/d/._b.csv", "\0\5\26\7",
            "d/.DS_Store", "\0"));
    assertThat(tree.records("in")).containsExactly("{'n':1,'m':2}", "{'n':3,'m':4}");
    assertThat(tree.names(MatchFiles.of(tree.input("in").spec())))
        .containsExactly("in/a.ZIP/./a.csv", "in/a.ZIP/d/b.csv");
  }

  @Test
  void anEntrysNameIsNeverAPath() throws IOException {
    Path outside = tree.write("x.jsonl", "{\"n\":9}\n");
    tree.write("in/a.zip", zip("../x.jsonl", "{\"n\":1}", outside.toString(), "{\"n\":2}"));
    Runs.convert(tree.input("in/a.zip"), FileOutput.to(tree.path("out.jsonl")));
    assertThat(tree.records("out.jsonl")).containsExactly("{'n':1}", "{'n':2}");
    assertThat(outside).hasContent("{\"n\":9}\n");
  }

  @Test
  void aZipWithNoExtensionIsKnownByItsBytes() throws IOException {
    tree.write("download", zip("export.txt", "n,m\n1,2\n"));
    assertThat(Tree.records(tree.input("download").withFormat("csv")))
        .containsExactly("{'n':1,'m':2}");
  }

  @Test
  void aChangedByteFailsTheChecksumOfALargeEntry() throws IOException {
    String rows =
        new Random(1).longs(60_000).mapToObj(n -> n + ",x\n").collect(Collectors.joining());
    byte[] zip = zip(Deflater.NO_COMPRESSION, "a.csv", "n,m\n" + rows + "5,last\n");
    tree.write("a.zip", zip);
    assertThat(tree.records("a.zip")).hasSize(60_001);
    zip[new String(zip, ISO_8859_1).indexOf("5,last")] = '6';
    tree.write("a.zip", zip);
    assertThatThrownBy(() -> tree.records("a.zip"))
        .hasMessageContainingAll("a.zip/a.csv", "checksum");
  }

  @Test
  void aDamagedZipGivesTheSameRecordsOrAClearFailure() throws IOException {
    byte[] zip = zip("a.jsonl", "{\"n\":1}\n{\"n\":22}\n");
    int name = new String(zip, ISO_8859_1).lastIndexOf("a.jsonl");
    for (int i = 0; i < zip.length; i++) {
      byte[] flipped = zip.clone();
      flipped[i] ^= (byte) (i == name ? 1 : 0x81);
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(zip, i))) {
        tree.write("a.zip", damaged);
        List<String> records;
        try {
          records = tree.records("a.zip");
        } catch (RefractException e) {
          assertThat(e).hasMessageContaining("a.zip");
          continue;
        }
        assertThat(records).as("byte %d", i).containsExactly("{'n':1}", "{'n':22}");
      }
    }
  }

  @Test
  void whatCannotBeReadIsNamed() throws IOException {
    tree.write("book.xlsx", zip("[Content_Types].xml", "<a/>", "xl/workbook.xml", "<b/>"));
    assertThatThrownBy(() -> tree.records("book.xlsx")).hasMessageContaining("Excel");
    tree.write("none.zip", zip("d/", ""));
    assertThatThrownBy(() -> tree.records("none.zip")).hasMessageContaining("holds no files");
    tree.write("p.zip", zip("a.parquet", "PAR1"));
    assertThatThrownBy(() -> tree.records("p.zip")).hasMessageContaining("decompress it first");
    byte[] locked = zip("a.csv", "n\n1\n");
    locked[new String(locked, ISO_8859_1).indexOf("PK\1\2") + 8] |= 1;
    tree.write("locked.zip", locked);
    assertThatThrownBy(() -> tree.records("locked.zip")).hasMessageContaining("encrypted");
  }
}
