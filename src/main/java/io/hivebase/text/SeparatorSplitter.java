package io.hivebase.text;

import io.hivebase.Utf8;

/** Words are whatever lies between separators: white space, a delimiter, or none at all. */
final class SeparatorSplitter implements Splitter {
  /** Finds the separators that are not single ASCII bytes. */
  private interface Separator {
    /** The length of the separator at a position, or 0. */
    int lengthAt(byte[] text, int at, int to);
  }

  private final char[] table;
  private final Separator separator;
  private final boolean asciiHidesSeparator;
  private final boolean needsDecoding;
  private final boolean fold;
  private final boolean strict;

  SeparatorSplitter(WordOptions options) {
    fold = options.fold;
    strict = options.strict;
    byte[] delimiter = options.delimiter;
    if (options.split == WordOptions.Split.WHITESPACE) {
      table = ByteTables.of(b -> b != ' ' && (b < '\t' || b > '\r'), fold);
      separator = SeparatorSplitter::wideSpaceAt;
    } else if (delimiter.length > 1) {
      table = ByteTables.of(b -> true, fold);
      separator = (text, at, to) -> startsWith(text, at, to, delimiter) ? delimiter.length : 0;
    } else {
      table = ByteTables.of(b -> delimiter.length == 0 || b != delimiter[0], fold);
      separator = (text, at, to) -> 0;
    }
    asciiHidesSeparator = delimiter.length > 1;
    needsDecoding = fold || options.split == WordOptions.Split.WHITESPACE;
  }

  @Override
  public void split(byte[] text, int from, int to, WordList out) {
    int firstWide = needsDecoding ? Utf8.skipAscii(text, from, to) : to;
    int first = out.size;
    int start = from;
    int at = asciiHidesSeparator ? from : firstWide;
    while (at < to) {
      int length = asciiHidesSeparator || text[at] < 0 ? separator.lengthAt(text, at, to) : 0;
      if (length == 0) {
        at++;
      } else {
        out.addRuns(text, start, at, table);
        at += length;
        start = at;
      }
    }
    out.addRuns(text, start, to, table);
    if (fold && firstWide < to) {
      foldBeyondAscii(out, first);
    }
  }

  private void foldBeyondAscii(WordList words, int first) {
    TextBuffer text = words.text;
    for (int word = first; word < words.size; word++) {
      int start = words.start(word);
      int end = words.end(word);
      if (Utf8.skipAscii(text.bytes, start, end) < end) {
        int folded = text.length;
        CaseFolding.append(text.bytes, start, end, strict, text);
        words.set(word, folded, text.length);
      }
    }
  }

  /** Unicode's White_Space characters beyond ASCII. */
  private static int wideSpaceAt(byte[] text, int at, int to) {
    byte lead = text[at];
    if (lead != (byte) 0xC2 && (lead < (byte) 0xE1 || lead > (byte) 0xE3)) {
      return 0;
    }
    int c = Utf8.codePointAt(text, at, to);
    boolean space =
        (c >= 0x2000 && c <= 0x200A)
            || c == 0x85
            || c == 0xA0
            || c == 0x1680
            || c == 0x2028
            || c == 0x2029
            || c == 0x202F
            || c == 0x205F
            || c == 0x3000;
    return space ? Utf8.width(c) : 0;
  }

  private static boolean startsWith(byte[] text, int at, int to, byte[] prefix) {
    if (prefix.length > to - at) {
      return false;
    }
    for (int i = 0; i < prefix.length; i++) {
      if (text[at + i] != prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
