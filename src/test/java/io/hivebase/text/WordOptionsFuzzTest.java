package io.hivebase.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.Fuzz;
import org.junit.jupiter.api.Test;

class WordOptionsFuzzTest {
  @Test
  void optionsThatAreReadAlsoSplitText() {
    new Fuzz(
            "; = , \" @ .txt a, a ;ngram=2 ;case=keep ;split=none ;delimiter= ;dictionary= 1",
            "split=whitespace; case=keep; min_length=2",
            "delimiter=\";\"; ngram=3; invalid=replace",
            "delimiter=a b",
            "stopwords=a,an,the; dictionary=C++,New York,机器学习",
            "dictionary=@terms.txt")
        .check(
            3000,
            options -> {
              Tokenizer tokenizer = new Tokenizer(WordOptions.parse(options, name -> name + "\nİ"));
              byte[] text = ("The C++ of New York; 机器学习 " + options).getBytes(UTF_8);
              tokenizer.add(text, 0, text.length);
              tokenizer.endRow();
              WordList words = tokenizer.words();
              for (int i = 0; i < words.size(); i++) {
                assertThat(words.start(i)).isLessThan(words.end(i));
              }
            });
  }
}
