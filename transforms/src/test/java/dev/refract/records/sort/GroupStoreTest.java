package dev.refract.records.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.records.element.ElementEncoder;
import dev.refract.schemas.ByteBuilder;
import dev.refract.sort.run.Spill;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupStoreTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 100, 100_000, Integer.MAX_VALUE})
  void groupsCanBeReadLaterAndAgainWhereverTheyRest(int room, @TempDir Path directory) {
    GroupStore<String> store =
        new GroupStore<>(StringUtf8Coder.of(), room, Spill.under(directory.toString()));
    ElementEncoder<String> encoder = new ElementEncoder<>(StringUtf8Coder.of());
    List<List<String>> expected = new ArrayList<>();
    List<Iterable<String>> groups = new ArrayList<>();
    for (int size : new int[] {3, 1, 30_000, 2, 9_000}) {
      expected.add(IntStream.range(0, size).mapToObj(i -> size + "-" + i).toList());
      for (String element : expected.get(expected.size() - 1)) {
        ByteBuilder bytes = encoder.encode(element);
        store.add(bytes.array(), 0, bytes.length());
      }
      groups.add(store.endGroup());
    }

    for (int i : new int[] {4, 0, 2, 1, 3, 2}) {
      List<String> read = new ArrayList<>();
      groups.get(i).forEach(read::add);
      assertThat(read).isEqualTo(expected.get(i));
    }
    assertThat(directory).isEmptyDirectory();
  }
}
