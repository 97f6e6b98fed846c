package dev.refract.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.schemas.ByteBuilder;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StreamCompressorTest {
  static Stream<Compressor> codecs() {
    return Stream.of(
        new StreamCompressor.Deflate(true),
        new StreamCompressor.Deflate(false),
        new StreamCompressor.Gzip(),
        new StreamCompressor.Bzip2(),
        new StreamCompressor.Xz(),
        new StreamCompressor.Zstandard());
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void appendsUpToTheLimitWhetherOrNotItMeasuresFirst(Compressor codec) throws Exception {
    for (int size : new int[] {0, 1, 1 << 20, (1 << 20) + 1}) {
      byte[] plain = new byte[1 + size];
      for (int i = 0; i < plain.length; i += 997) {
        plain[i] = (byte) i;
      }
      ByteBuilder packed = new ByteBuilder().append(0);
      codec.compress(plain, 1, size, packed);
      ByteBuilder out = new ByteBuilder().append(0);

      assertThat(codec.decompress(packed.array(), 1, packed.length() - 1, out, size)).isTrue();
      assertThat(Arrays.mismatch(out.toByteArray(), plain)).isEqualTo(-1);
      if (size > 0) {
        assertThat(codec.decompress(packed.array(), 1, packed.length() - 1, out, size - 1))
            .isFalse();
      }
    }
  }
}
