package io.hivebase.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;

/** Strings in and out of the byte-level classes. */
final class Texts {
  private Texts() {}

  static Tokenizer tokenizer(String options) {
    return new Tokenizer(WordOptions.parse(options, name -> "from\r\n " + name + " \n\n"));
  }

  static List<String> words(String options, String... texts) {
    return words(tokenizer(options), texts);
  }

  static List<String> words(Tokenizer tokenizer, String... texts) {
    tokenizer.clear();
    for (String text : texts) {
      // Letters on both sides show any read past the range.
      byte[] padded = ("x" + text + "y").getBytes(UTF_8);
      tokenizer.add(padded, 1, padded.length - 1);
    }
    tokenizer.endRow();
    return strings(tokenizer.words(), UTF_8);
  }

  static List<String> strings(WordList words, Charset charset) {
    return IntStream.range(0, words.size())
        .mapToObj(
            i -> new String(words.bytes(), words.start(i), words.end(i) - words.start(i), charset))
        .toList();
  }
}
