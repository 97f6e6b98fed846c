package dev.refract.files.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.Runs;
import dev.refract.files.FileInput;
import dev.refract.files.job.MatchFiles;
import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.Value;
import dev.refract.schemas.text.TextWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PruningTest {
  private Tree tree;

  @BeforeEach
  void start(@TempDir Path dir) {
    tree = new Tree(dir);
  }

  private void write(String... directories) throws IOException {
    for (String directory : directories) {
      tree.write("t/" + directory + "/f.jsonl", "{\"v\":1}\n");
    }
  }

  /** Keeps the directories whose outermost field passes a test. */
  private static MatchFiles where(FileInput input, Predicate<Value> test) {
    return MatchFiles.of(input.spec())
        .withExpressions(Set.of(), known -> test.test(known.child(0)));
  }

  @Test
  void aDirectoryThatIsRuledOutIsNotListed() throws IOException {
    // Listing the second would refuse it as a Delta table.
    write("a=x/b=1", "a=y/b=1", "a=y/_delta_log", "a=__HIVE_DEFAULT_PARTITION__/b=1");
    for (String input : new String[] {"t", "t/*", "t/a=*/*/*.jsonl", "t/**/*.jsonl"}) {
      assertThat(
              tree.names(where(tree.input(input), a -> !a.isNull() && a.getString().equals("x"))))
          .containsExactly("t/a=x/b=1/f.jsonl");
    }
  }

  @Test
  void aDirectoryStaysIfItMatchesAsEitherTextOrANumber() throws IOException {
    write("n=10", "n=3", "n=7", "n=-");
    MatchFiles belowFive =
        where(
            tree.input("t"),
            n -> n.kind() == Kind.LONG ? n.getLong() < 5 : n.getString().matches("[0-4].*"));
    assertThat(tree.names(belowFive)).containsExactly("t/n=10/f.jsonl", "t/n=3/f.jsonl");
    assertThat(belowFive.match().partitionFields().fields().get(0).type().kind())
        .as("the type that it has with nothing ruled out")
        .isEqualTo(Kind.STRING);
  }

  @Test
  void aTypeThatTheFilterRefusesDoesNotCount() throws IOException {
    write("n=10", "n=3");
    MatchFiles belowFive =
        where(
            tree.input("t"),
            n -> {
              if (n.kind() != Kind.LONG) {
                throw new ConfigurationException("not a number");
              }
              return n.getLong() < 5;
            });
    assertThat(tree.names(belowFive)).containsExactly("t/n=3/f.jsonl");
  }

  @Test
  void aSchemaGivesTheTypeAndKeepsDefaultsAndBadValuesInSight() throws IOException {
    write("n=007", "n=8", "n=x", "n=__HIVE_DEFAULT_PARTITION__");
    FileInput input = tree.input("t").withSchema(Runs.schema("n Long 'default':7"));
    assertThat(tree.names(where(input, n -> !n.isNull() && TextWriter.toString(n).equals("7"))))
        .containsExactly(
            "t/n=007/f.jsonl", "t/n=__HIVE_DEFAULT_PARTITION__/f.jsonl", "t/n=x/f.jsonl");
  }

  @Test
  void withEverythingRuledOutOneFileTellsTheFieldsUnlessASchemaDoes() throws IOException {
    write("a=x/b=1", "a=y/b=2");
    assertThat(tree.names(where(tree.input("t"), a -> false))).containsExactly("t/a=x/b=1/f.jsonl");
    assertThat(tree.names(where(tree.input("t").withSchema(Runs.schema("a String")), a -> false)))
        .isEmpty();
  }
}
