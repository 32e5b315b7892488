package io.hivebase.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.Utf8;

/**
 * Turns the texts of a row into its words: splits and folds them, drops the short ones and the
 * stopwords, then forms n-grams. One thread at a time may use it.
 */
public final class Tokenizer {
  private final WordOptions options;
  private final Splitter splitter;
  private final WordTable stopwords = new WordTable();
  private final WordList words = new WordList();

  /** The first word that is not yet part of n-grams. */
  private int pending;

  public Tokenizer(WordOptions options) {
    this.options = options;
    Splitter plain =
        options.split == WordOptions.Split.UNICODE
            ? new UnicodeSplitter(options)
            : new SeparatorSplitter(options);
    splitter =
        options.dictionary.isEmpty()
            ? plain
            : new DictionarySplitter(options.dictionary, plain, options);
    TextBuffer stopword = new TextBuffer();
    for (String entry : options.stopwords) {
      stopword.clear();
      if (options.fold) {
        CaseFolding.append(entry, 0, entry.length(), stopword);
      } else {
        byte[] bytes = entry.getBytes(UTF_8);
        stopword.append(bytes, 0, bytes.length);
      }
      stopwords.add(stopword, 0, stopword.length, 1);
    }
  }

  /** Forgets the words so far. Until then, each row's words follow those of the row before. */
  public void clear() {
    words.clear();
    pending = 0;
  }

  /** Adds a text of the row, such as one element of an array. */
  public void add(byte[] utf8, int from, int to) {
    int first = words.size;
    splitter.split(utf8, from, to, words);
    if (options.minLength > 1 || stopwords.size() > 0) {
      dropUnwanted(first);
    }
    // Unsplit texts are single words, so their n-grams can only run from one text to the next.
    if (options.split != WordOptions.Split.NONE) {
      formNgrams();
    }
  }

  public void endRow() {
    formNgrams();
  }

  /** The words of the rows that have ended. */
  public WordList words() {
    return words;
  }

  private void dropUnwanted(int first) {
    int kept = first;
    for (int word = first; word < words.size; word++) {
      int start = words.start(word);
      int end = words.end(word);
      boolean longEnough =
          options.minLength == 1
              || Utf8.countCodePoints(words.bytes(), start, end) >= options.minLength;
      if (longEnough && stopwords.indexOf(words.text, start, end) < 0) {
        words.set(kept++, start, end);
      }
    }
    words.size = kept;
  }

  private void formNgrams() {
    if (options.ngram == 1) {
      return;
    }
    // Laid out once with single spaces, the words are shared by all the n-grams that overlap them.
    TextBuffer text = words.text;
    for (int word = pending; word < words.size; word++) {
      int start = text.length;
      text.append(text.bytes, words.start(word), words.end(word));
      words.set(word, start, text.length);
      text.append((byte) ' ');
    }
    words.size = Math.max(pending, words.size - options.ngram + 1);
    for (int word = pending; word < words.size; word++) {
      words.set(word, words.start(word), words.end(word + options.ngram - 1));
    }
    pending = words.size;
  }
}
