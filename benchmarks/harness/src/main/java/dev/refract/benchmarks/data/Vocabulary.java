package dev.refract.benchmarks.data;

import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** Phrases made once and drawn from, which is far quicker than making one for each record. */
final class Vocabulary {
  static final List<String> PLAIN =
      split(
          "spring summer autumn winter sale offer garden kitchen travel outdoor running coffee"
              + " camera laptop jacket family weekend premium classic new best local free delivery"
              + " guide review compare book music film sport health school office home city");
  static final List<String> FOREIGN =
      split("größe été niño żółć доставка скидка προσφορά 東京 配送無料 新商品 할인 عرض מבצע 🙂 🚚");
  static final List<String> ESCAPED =
      split("\"quoted\" C:\\temp\\new line\nbreak tab\there a,b crlf\r\nend bell\u0007s say\"so");

  private static final int PHRASES = 1 << 14;

  private final String[] phrases = new String[PHRASES];

  Vocabulary(List<String> words, int fewest, int most, String separator) {
    SplittableRandom random = new SplittableRandom(most);
    for (int i = 0; i < PHRASES; i++) {
      StringJoiner phrase = new StringJoiner(separator);
      for (int left = random.nextInt(fewest, most + 1); left > 0; left--) {
        phrase.add(pick(words, random));
      }
      phrases[i] = phrase.toString();
    }
  }

  String next(SplittableRandom random) {
    return phrases[random.nextInt(PHRASES)];
  }

  static <T> T pick(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  static List<String> split(String words) {
    return List.of(words.split(" ", -1));
  }
}
