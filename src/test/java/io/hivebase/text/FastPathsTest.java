package io.hivebase.text;

import static io.hivebase.text.Texts.tokenizer;
import static io.hivebase.text.Texts.words;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.Utf8;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every fast path to {@link PlainWords}. */
class FastPathsTest {
  private static final String ASCII = "abcXYZ019__..,,''::;;\"\"   \t\r\n-@<=!";
  private static final String[] PIECES = {
    "é",
    "É",
    "e\u0301",
    "\u0338",
    "ß",
    "İ",
    "ſ",
    "ǅ",
    "Σ",
    "ς",
    "ᾳ",
    "\u0345",
    "Ж",
    "я",
    "ё",
    "א",
    "׳",
    "ع",
    "٣",
    "क",
    "ि",
    "’",
    "·",
    "—",
    "“",
    "‿",
    "\u00A0",
    "\u00AD",
    "\u0085",
    "\u2003",
    "\u200B",
    "\u200D",
    "\u202F",
    "\u3000",
    "\uFEFF",
    "\uFFFD",
    "北京",
    "天安门",
    "我",
    "的",
    "々",
    "〇",
    "。",
    "，",
    "；",
    "：",
    "１",
    "Ａ",
    "は",
    "か\u3099",
    "カタカナ",
    "ー",
    "゛",
    "ｶﾞ",
    "ﾞ",
    "한국",
    "\u1112\u1161",
    "ภาษา",
    "ไทย",
    "\u0E31",
    "😀",
    "🇩🇪",
    "ℹ",
    "𝒜",
    "𠮷",
    "𐐀",
    "Ⅳ",
    "½",
    "ⓐ",
    "\u212B",
    "\uF900"
  };

  private final PlainWords plain = new PlainWords();
  private final Random random = new Random(29);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void randomTextGivesIcusWords(boolean fold) {
    Tokenizer fast = tokenizer(fold ? "" : "case=keep");
    for (int i = 0; i < 60_000; i++) {
      String text = randomText(i % 1000 == 0 ? 6000 : 24, i % 4 * 0.25);
      requireSame(text, words(fast, text), plain.unicode(text, fold));
    }
  }

  @Test
  void chineseGivesIcusWords() {
    String prose =
        "研究生命的起源南京市长江大桥结婚的和尚未结婚的中华人民共和国今天成立了他说的确实在理乒乓球拍卖完了"
            + "我们在北京大学生活动中心学习计算机科学與臺灣經濟發展東京都庁第一次世界大战一心一意";
    Tokenizer fast = tokenizer("");
    for (int i = 0; i < 20_000; i++) {
      StringBuilder text = new StringBuilder();
      for (int n = random.nextInt(i % 1000 == 0 ? 2000 : 9); n > 0; n--) {
        int start = random.nextInt(prose.length() - 9);
        switch (random.nextInt(12)) {
          case 0 -> text.append("，。a1.'_“".charAt(random.nextInt(8)));
          case 1, 2 -> text.append((char) (0x4E00 + random.nextInt(0x5200)));
          default -> text.append(prose, start, start + random.nextInt(9));
        }
      }
      String line = text.toString();
      requireSame(line, words(fast, line), plain.unicode(line, true));
    }
  }

  @Test
  void everyCharacterGivesIcusWordsAmongLettersAndDigits() {
    Tokenizer fast = tokenizer("");
    for (int c = 0; c <= Character.MAX_CODE_POINT; c += c < 0x10000 ? 1 : 101) {
      if (Character.getType(c) != Character.SURROGATE) {
        String text = "# a#b 1#2 ## #.a #,1 _#_ é#я 北#京".replace("#", Character.toString(c));
        requireSame(text, words(fast, text), plain.unicode(text, true));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void separatorsSplitAsRegularExpressionsDo(boolean fold) {
    Map.of(
            "split=whitespace", "\\p{IsWhite_Space}",
            "split=none", "(?!)",
            "delimiter=X", "X",
            "delimiter=::", "::",
            "delimiter=，", "，")
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(split -> {
          Tokenizer fast = tokenizer(split.getKey() + (fold ? "" : "; case=keep"));
          for (int i = 0; i < 5_000; i++) {
            String text = randomText(i % 500 == 0 ? 6000 : 24, i % 2 * 0.3);
            requireSame(text, words(fast, text), PlainWords.between(text, split.getValue(), fold));
          }
        });
  }

  @Test
  void utf8AgreesWithTheJdkOnEveryCodePoint() {
    TextBuffer buffer = new TextBuffer();
    for (int c = 0; c <= Character.MAX_CODE_POINT; c++) {
      buffer.clear();
      buffer.putCodePoint(c);
      boolean valid = new String(buffer.bytes, 0, buffer.length, UTF_8).codePointAt(0) == c;
      if (valid == (Character.getType(c) == Character.SURROGATE)
          || Utf8.codePointAt(buffer.bytes, 0, buffer.length) != (valid ? c : Utf8.MALFORMED)) {
        throw new AssertionError("U+" + Integer.toHexString(c));
      }
    }
  }

  @Test
  void randomBytesGiveTheWordsOfTheJdksReading() {
    Tokenizer fast = tokenizer("invalid=replace");
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = randomText(12, 0.5).getBytes(UTF_8);
      for (int damage = 0; damage < 2 && bytes.length > 0; damage++) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      fast.clear();
      fast.add(bytes, 0, bytes.length);
      String text = new String(bytes, UTF_8);
      requireSame(text, Texts.strings(fast.words(), UTF_8), plain.unicode(text, true));
    }
  }

  private String randomText(int maxPieces, double shareBeyondAscii) {
    StringBuilder text = new StringBuilder();
    for (int n = random.nextInt(maxPieces); n > 0; n--) {
      if (random.nextDouble() < shareBeyondAscii) {
        text.append(PIECES[random.nextInt(PIECES.length)]);
      } else if (random.nextInt(10) == 0) {
        text.append((char) random.nextInt(0x80));
      } else {
        text.append(ASCII.charAt(random.nextInt(ASCII.length())));
      }
    }
    return text.toString();
  }

  private static void requireSame(String text, List<String> fast, List<String> plain) {
    if (!fast.equals(plain)) {
      assertThat(fast)
          .as("%s %s", text, text.codePoints().mapToObj(Integer::toHexString).toList())
          .isEqualTo(plain);
    }
  }
}
