package io.hivebase.text;

import static io.hivebase.text.Texts.words;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.HivebaseException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokenizerTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          Hi, hi  hi. => hi|hi|hi
          Don't pay 3.14 or 1,000... => don't|pay|3.14|or|1,000
          'quoted' don’t well-known snake_case ___ => quoted|don’t|well|known|snake_case
          a\u00A0b\u3000c\u202F! d\u2009e => a|b|c|d|e
          我爱北京天安门。 => 我|爱|北京|天安门
          今日は東京へ行く => 今日|は|東京|へ|行く
          ภาษาไทยง่าย => ภาษา|ไทย|ง่าย
          CAFÉ cafe\u0301 Straße STRASSE => café|café|strasse|strasse
          ΟΔΟΣ οδος Привет, МИР => οδοσ|οδοσ|привет|мир
          𠮷 𝒜bc 😀 ok => 𠮷|𝒜bc|ok
          \uFEFFfirst word => first|word
          """)
  void defaultsGiveFoldedUnicodeWords(String text, String expected) {
    assertThat(words("", text)).containsExactly(expected.split("\\|"));
  }

  @Test
  void decomposedKanaAndHangulGiveTheComposedWords() {
    String text = "がっこうへ行く 한국어abc";
    String decomposed = Normalizer.normalize(text, Normalizer.Form.NFD);
    assertThat(words("", decomposed)).isEqualTo(words("", text));
  }

  @Test
  void theDefaultLocaleHasNoSay() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThat(words("SPLIT=UNICODE", "TITLE İ ı")).containsExactly("title", "i\u0307", "ı");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void emptyPiecesAreNoWords() {
    assertThat(words("", "", " .,! ")).isEmpty();
    assertThat(words("split=none", "")).isEmpty();
    assertThat(words("split=none; case=keep", " A b ")).containsExactly(" A b ");
    assertThat(words("split=delimiter; delimiter=,", ",A,,b c,")).containsExactly("a", "b c");
  }

  @Test
  void anyDelimiterCanBeWritten() {
    assertThat(words("delimiter=\";\"; case=keep", "A;b")).containsExactly("A", "b");
    assertThat(words("delimiter=\t", "a b\tc")).containsExactly("a b", "c");
    assertThat(words("delimiter=\\t", "a b\tc")).containsExactly("a b", "c");
    assertThat(words("delimiter= ; case=keep;", "A b")).containsExactly("A", "b");
    assertThat(words("delimiter==", "a=b")).containsExactly("a", "b");
    assertThat(words("delimiter=\"", "a\"b")).containsExactly("a", "b");
    assertThat(words("delimiter = ，", "北京，上海")).containsExactly("北京", "上海");
  }

  @Test
  void shortWordsAndStopwordsGoBeforeNgramsAreFormed() {
    assertThat(words("min_length=2", "a é 北京 我 ab")).containsExactly("北京", "ab");
    assertThat(words("stopwords=THE, Été", "The été end")).containsExactly("end");
    assertThat(words("stopwords=the; case=keep", "The the")).containsExactly("The");
    assertThat(words("stopwords=@here", "from here on")).containsExactly("on");
    assertThat(words("ngram=2; stopwords=the", "Over the  moon, again"))
        .containsExactly("over moon", "moon again");
  }

  @Test
  void ngramsSpanTextsOnlyWhenEachIsOneWord() {
    assertThat(words("ngram=3", "a b c d", "e f", "g h i"))
        .containsExactly("a b c", "b c d", "g h i");
    assertThat(words("ngram=2; split=none", "a", "b", "c")).containsExactly("a b", "b c");
    Tokenizer rows = Texts.tokenizer("ngram=2; split=none");
    for (String row : List.of("ab", "c", "de")) {
      row.chars().forEach(c -> rows.add(new byte[] {(byte) c}, 0, 1));
      rows.endRow();
    }
    assertThat(Texts.strings(rows.words(), UTF_8)).containsExactly("a b", "d e");
  }

  @Test
  void dictionaryTermsStayWholeLongestFirst() {
    String options = "dictionary=C++, New York, new york times, 机器学习, a@b.com, .NET, node";
    assertThat(words(options, "I like c++, the NEW YORK Times and New York."))
        .containsExactly("i", "like", "c++", "the", "new york times", "and", "new york");
    assertThat(words(options, "我爱机器学习和C++ a@b.com .net"))
        .containsExactly("我", "爱", "机器学习", "和", "c++", "a@b.com", ".net");
    assertThat(words("dictionary=C++; case=keep", "c++ C++")).containsExactly("c", "C++");
  }

  @Test
  void dictionaryTermsNeverCutAWord() {
    assertThat(
            words(
                "dictionary=new york, node, cat, 14, мир", "renew yorker node.js cat's 3.14 мира"))
        .containsExactly("renew", "yorker", "node.js", "cat's", "3.14", "мира");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "case=keep", "split=whitespace", "split=none", "dictionary=x"})
  void textThatIsNotUtf8IsAnError(String options) {
    assertThatThrownBy(() -> ofLatin1(options, "un café noir"))
        .isInstanceOf(HivebaseException.class)
        .hasMessageContainingAll("caf\\xE9", "serialization.encoding", "invalid=replace");
  }

  @Test
  void bytesThatAreNotUtf8CanBeReplacedOrKept() {
    assertThat(Texts.strings(ofLatin1("invalid=replace", "un caféine"), UTF_8))
        .containsExactly("un", "caf", "ine");
    assertThat(Texts.strings(ofLatin1("split=whitespace; invalid=replace", "Café"), UTF_8))
        .containsExactly("caf\uFFFD");
    assertThat(Texts.strings(ofLatin1("split=whitespace; case=keep", "café â"), ISO_8859_1))
        .containsExactly("café", "â");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          splt=none => unknown option 'splt'. The options are split, delimiter, case, ngram
          whitespace => cannot read the options at 'whitespace'
          split=words => split cannot be 'words'. Allowed: unicode, whitespace, delimiter, none.
          split=none, case=keep => split cannot be 'none, case=keep'
          case=lower => Allowed: fold, keep.
          invalid=skip => Allowed: fail, replace.
          case=keep; case=fold => given twice
          ngram=0 => from 1 to 20
          ngram=21 => from 1 to 20
          min_length=two => a whole number from 1.
          split=delimiter => go together
          split=none; delimiter=, => go together
          delimiter=;; case=keep => delimiter=";"
          stopwords=stop.txt => Write stopwords=@stop.txt
          split=none; dictionary=a => dictionary needs split=unicode
          """)
  void wrongOptionsAreNamedWithWhatIsAllowed(String options, String message) {
    assertThatThrownBy(() -> Texts.tokenizer(options))
        .isInstanceOf(HivebaseException.class)
        .hasMessageContaining(message);
  }

  private static WordList ofLatin1(String options, String text) {
    Tokenizer tokenizer = Texts.tokenizer(options);
    tokenizer.add(text.getBytes(ISO_8859_1), 0, text.length());
    return tokenizer.words();
  }
}
