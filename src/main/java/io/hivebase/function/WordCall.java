package io.hivebase.function;

import io.hivebase.HivebaseException;
import io.hivebase.text.Tokenizer;
import io.hivebase.text.WordOptions;
import java.io.Serializable;
import java.util.HashMap;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/**
 * A checked call of a word function. It travels in the plan with the text of its list files, since
 * a task may see neither the constant arguments nor the files.
 */
final class WordCall implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The end of every word function's description. */
  static final String HELP =
      "text is a STRING, VARCHAR, CHAR or array<string>. options is a constant such as"
          + " 'split=whitespace; case=keep':\n"
          + "  split       unicode (default), whitespace, delimiter or none\n"
          + "  delimiter   the text between words; quote a semicolon: delimiter=\";\"\n"
          + "  case        fold (default) or keep\n"
          + "  ngram       words to a phrase, 1 (default) to 20\n"
          + "  min_length  the fewest characters in a word\n"
          + "  stopwords   words to drop: a,an,the or @name of a file given with ADD FILE\n"
          + "  dictionary  terms to keep whole, given in the same way\n"
          + "  invalid     for bytes that are not UTF-8: fail (default) or replace";

  private final String function;
  private final String options;
  private final HashMap<String, String> files = new HashMap<>();

  /** Checks the text argument, which is the first, and the options at the given index, if any. */
  WordCall(Arguments arguments, int optionsIndex) throws UDFArgumentException {
    function = arguments.function();
    options =
        arguments.count() > optionsIndex
            ? arguments.constantText(optionsIndex, "options", "split=whitespace; case=keep")
            : "";
    RowWords.readerOf(arguments);
    try {
      WordOptions.parse(options, name -> files.computeIfAbsent(name, AddedFiles::read));
    } catch (HivebaseException e) {
      throw arguments.error(e.getMessage());
    }
  }

  String function() {
    return function;
  }

  RowWords open(ObjectInspector text) throws UDFArgumentException {
    Tokenizer tokenizer = new Tokenizer(WordOptions.parse(options, files::get));
    return new RowWords(new Arguments(function, new ObjectInspector[] {text}), tokenizer);
  }
}
