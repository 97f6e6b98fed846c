package dev.refract.sort.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.files.storage.Storage;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Buffers, blocks, boundaries and the merge together, with no pipeline. */
class RunsTest {
  @Property(tries = 120, seed = "3")
  void cutAndMergedRunsEqualASortInMemory(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    // A prefix may be longer than a landmark, and one letter makes one hot key.
    String prefix = "p".repeat(List.of(0, 3, 40, 1100).get(random.nextInt(4)));
    int letters = 1 + random.nextInt(20);
    List<String> keys = new ArrayList<>();
    for (int i = random.nextInt(1500); i >= 0; i--) {
      StringBuilder key = new StringBuilder(prefix);
      random.ints(random.nextInt(7), 0, letters).forEach(c -> key.append((char) (0x75 + c)));
      keys.add(key + "!" + (10_000 + i));
    }
    if (random.nextInt(4) == 0) {
      Collections.sort(keys);
    }
    TreeSet<byte[]> starts = new TreeSet<>(Arrays::compareUnsigned);
    for (int i = random.nextInt(6); i > 0; i--) {
      byte[] key = keys.get(random.nextInt(keys.size())).getBytes(ISO_8859_1);
      starts.add(Arrays.copyOf(key, Math.min(1024, key.length - random.nextInt(6))));
    }
    Boundaries boundaries = new Boundaries(List.copyOf(starts));
    int blockSize = 1 << random.nextInt(4, 14);
    Path dir = Files.createTempDirectory("runs");
    try {
      Map<Integer, List<Block>> ranges = new TreeMap<>();
      for (Block block : runsOf(keys, blockSize, dir, random)) {
        boundaries
            .cut(block)
            .forEach(
                (range, slice) -> ranges.computeIfAbsent(range, r -> new ArrayList<>()).add(slice));
      }
      List<String> merged = new ArrayList<>();
      for (Map.Entry<Integer, List<Block>> range : ranges.entrySet()) {
        List<String> part = merge(range.getValue(), 1 << random.nextInt(6, 20), blockSize, dir);
        assertThat(part)
            .allMatch(
                key -> starts.headSet(key.getBytes(ISO_8859_1), true).size() == range.getKey());
        merged.addAll(part);
      }
      assertThat(merged).isEqualTo(keys.stream().sorted().toList());
      assertThat(dir).isDirectoryNotContaining("glob:**.merge");
    } finally {
      Storage.of(dir.toString()).delete(dir.toString());
    }
  }

  @Property(tries = 1, seed = "4")
  void aMergeOfManyRunsHoldsOnlyItsRoom(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int room = 16 << 10;
    List<WeakReference<byte[]>> opened = new ArrayList<>();
    long[] mostAlive = {0};
    // Every run spans all keys, so that all would be open at once.
    Deque<Block> blocks = new ArrayDeque<>();
    for (int i = 10_000; i < 12_000; i++) {
      HeldBlock.Writer run = new HeldBlock.Writer(1 << 20);
      for (String start : List.of("a", "m" + random.nextInt(10), "z")) {
        run.accept(Cursor.on((start + i + " ".repeat(320)).getBytes(UTF_8)).bytes(), 0);
      }
      blocks.addAll(run.finish());
    }
    List<String> merged = new ArrayList<>();
    try (Merge merge = new Merge(room, 1 << 10, Spill.under(null), blocks::poll)) {
      merge.drain(
          (bytes, at) -> {
            merged.add(new String(Entry.landmark(bytes, at), UTF_8));
            // The first entries come straight from their blocks.
            if (merged.size() <= 2000) {
              opened.add(new WeakReference<>(bytes));
            }
            if (merged.size() % 500 == 0) {
              System.gc();
              mostAlive[0] =
                  Math.max(mostAlive[0], opened.stream().filter(b -> b.get() != null).count());
            }
          });
    }
    assertThat(merged).hasSize(6000).isSorted();
    assertThat(mostAlive[0]).isBetween(1L, room / 1000 + 2L);
  }

  private static List<Block> runsOf(List<String> keys, int blockSize, Path dir, Random random)
      throws IOException {
    List<Block> blocks = new ArrayList<>();
    RunBuffer buffer = new RunBuffer();
    int memory = 1 << random.nextInt(11, 22);
    for (int i = 0; i < keys.size(); i++) {
      if (random.nextInt(50) == 0) {
        buffer.startEntry().append("a record that turned out to be bad");
      }
      byte[] key = keys.get(i).getBytes(ISO_8859_1);
      buffer.startEntry().append(key).append(recordOf(keys.get(i)));
      buffer.endEntry(key.length, 0);
      if (buffer.memory() >= memory || i == keys.size() - 1) {
        String path = dir.resolve("run" + i).toString();
        try (RunWriter run =
            random.nextBoolean()
                ? new HeldBlock.Writer(blockSize)
                : new StoredBlock.Writer(
                    path, Storage.of(path).create(path), buffer.bytes(), blockSize)) {
          buffer.drain(run);
          blocks.addAll(run.finish());
        }
      }
    }
    return blocks;
  }

  /** Now and then larger than a page. */
  private static byte[] recordOf(String key) {
    int hash = key.hashCode();
    byte[] record = new byte[hash % 997 == 0 ? 300_000 : hash & 31];
    Arrays.fill(record, (byte) hash);
    return record;
  }

  private static List<String> merge(List<Block> blocks, int room, int blockSize, Path dir)
      throws IOException {
    blocks.sort(Comparator.comparing(Block::firstKey, Arrays::compareUnsigned));
    List<String> keys = new ArrayList<>();
    try (Merge merge =
        new Merge(room, blockSize, Spill.under(dir.toString()), new ArrayDeque<>(blocks)::poll)) {
      merge.drain(
          (bytes, at) -> {
            int length = Entry.keyLength(bytes, at);
            String key = new String(bytes, at + Entry.HEADER, length, ISO_8859_1);
            byte[] record =
                Arrays.copyOfRange(bytes, at + Entry.HEADER + length, at + Entry.size(bytes, at));
            keys.add(Arrays.equals(record, recordOf(key)) ? key : "damaged");
          });
    }
    return keys;
  }
}
