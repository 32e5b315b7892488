package io.hivebase.text;

/** One way to cut text into words. */
interface Splitter {
  /** Adds the words of a range of UTF-8 bytes, case-folded if the options say so. */
  void split(byte[] text, int from, int to, WordList out);
}
