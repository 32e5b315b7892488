package io.hivebase.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What counts as a word, parsed from text such as {@code split=whitespace; case=keep}. */
public final class WordOptions {
  enum Split {
    UNICODE,
    WHITESPACE,
    DELIMITER,
    NONE
  }

  private static final List<String> NAMES =
      Arrays.asList(
          "split",
          "delimiter",
          "case",
          "ngram",
          "min_length",
          "stopwords",
          "dictionary",
          "invalid");
  private static final int MAX_NGRAM = 20;
  private static final Pattern SETTING =
      Pattern.compile("[\\s;]*+([^=;]*+)=(?: *+\"([^\"]*+)\"\\s*+|([^;]*+))(?:;[\\s;]*+|\\z)");
  private static final Pattern FILE_NAME =
      Pattern.compile("(?i)/[^,]+|[^,]+\\.(txt|csv|tsv|dic|dict|lst|list)");
  private static final Pattern PADDING = Pattern.compile("^[\\h\\v]++|(?<![\\h\\v])[\\h\\v]++\\z");

  final Split split;
  final byte[] delimiter;
  final boolean fold;
  final boolean strict;
  final int ngram;
  final int minLength;
  final List<String> stopwords;
  final List<String> dictionary;

  /**
   * Parses options.
   *
   * @param files gives the text of the file that a list names as {@code @name}
   * @throws HivebaseException naming the wrong option and the values allowed
   */
  public static WordOptions parse(String text, UnaryOperator<String> files) {
    Map<String, Value> values = new HashMap<>();
    Matcher setting = SETTING.matcher(text);
    for (int at = text.trim().isEmpty() ? text.length() : 0; at < text.length(); ) {
      if (!setting.region(at, text.length()).lookingAt()) {
        throw new HivebaseException(
            "cannot read the options at '"
                + text.substring(at).trim()
                + "'. Write name=value pairs between semicolons, as in 'split=whitespace;"
                + " case=keep'. The options are "
                + String.join(", ", NAMES)
                + ".");
      }
      String name = setting.group(1).trim().toLowerCase(Locale.ROOT);
      if (!NAMES.contains(name)) {
        throw new HivebaseException(
            "unknown option '" + name + "'. The options are " + String.join(", ", NAMES) + ".");
      }
      boolean quoted = setting.group(2) != null;
      if (values.put(name, new Value(setting.group(quoted ? 2 : 3), quoted)) != null) {
        throw new HivebaseException("the option " + name + " is given twice. Give it once.");
      }
      at = setting.end();
    }
    return new WordOptions(values, files);
  }

  private WordOptions(Map<String, Value> values, UnaryOperator<String> files) {
    boolean delimited = values.containsKey("delimiter");
    String splitName =
        delimited && !values.containsKey("split")
            ? "delimiter"
            : choice(values, "split", "unicode", "whitespace", "delimiter", "none");
    split = Split.valueOf(splitName.toUpperCase(Locale.ROOT));
    if (delimited != (split == Split.DELIMITER)) {
      throw new HivebaseException(
          "split=delimiter and the option delimiter go together, as in"
              + " 'split=delimiter; delimiter=,'.");
    }
    delimiter = delimiter(values).getBytes(UTF_8);
    fold = choice(values, "case", "fold", "keep").equals("fold");
    strict = choice(values, "invalid", "fail", "replace").equals("fail");
    ngram = number(values, "ngram", MAX_NGRAM);
    minLength = number(values, "min_length", Integer.MAX_VALUE);
    stopwords = list(values, "stopwords", files);
    dictionary = list(values, "dictionary", files);
    if (!dictionary.isEmpty() && split != Split.UNICODE) {
      throw new HivebaseException("dictionary needs split=unicode, not split=" + splitName + ".");
    }
  }

  /** The first of the allowed values is the default. */
  private static String choice(Map<String, Value> values, String name, String... allowed) {
    Value value = values.get(name);
    String chosen = value == null ? allowed[0] : value.text.trim().toLowerCase(Locale.ROOT);
    if (!Arrays.asList(allowed).contains(chosen)) {
      throw new HivebaseException(
          name + " cannot be '" + chosen + "'. Allowed: " + String.join(", ", allowed) + ".");
    }
    return chosen;
  }

  private static int number(Map<String, Value> values, String name, int max) {
    Value value = values.get(name);
    String digits = value == null ? "1" : value.text.trim();
    int number = digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : 0;
    if (number < 1 || number > max) {
      throw new HivebaseException(
          name
              + " cannot be '"
              + digits
              + "'. Allowed: a whole number from 1"
              + (max == Integer.MAX_VALUE ? "." : " to " + max + "."));
    }
    return number;
  }

  private static String delimiter(Map<String, Value> values) {
    Value value = values.get("delimiter");
    if (value == null) {
      return "";
    }
    if (value.text.isEmpty()) {
      throw new HivebaseException(
          "delimiter is empty. Put a semicolon in double quotes: delimiter=\";\".");
    }
    if (value.quoted) {
      return value.text;
    }
    String bare = value.text.replaceAll("^ ++|(?<! ) ++\\z", "");
    return bare.isEmpty() ? " " : bare.equals("\\t") ? "\t" : bare;
  }

  private static List<String> list(
      Map<String, Value> values, String name, UnaryOperator<String> files) {
    List<String> entries = new ArrayList<>();
    Value value = values.get(name);
    if (value == null) {
      return entries;
    }
    String text = value.text.trim();
    if (!value.quoted && !text.startsWith("@") && FILE_NAME.matcher(text).matches()) {
      throw new HivebaseException(
          String.format(
              "%1$s=%2$s could be a file or a word. Write %1$s=@%2$s for a file given with ADD"
                  + " FILE, or %1$s=\"%2$s\" for the word.",
              name, text));
    }
    boolean inFile = !value.quoted && text.startsWith("@");
    for (String entry : inFile ? files.apply(text.substring(1)).split("\\R") : text.split(",")) {
      String bare = PADDING.matcher(entry).replaceAll("");
      if (!bare.isEmpty()) {
        entries.add(bare);
      }
    }
    return entries;
  }

  private static final class Value {
    final String text;
    final boolean quoted;

    Value(String text, boolean quoted) {
      this.text = text;
      this.quoted = quoted;
    }
  }
}
