package io.hivebase.script;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where in a statement a variable stands, and so how its value is kept from becoming HQL. */
enum Place {
  LITERAL("any text", ".*") {
    @Override
    String write(String value) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < value.length(); i++) {
        char c = value.charAt(i);
        // The semicolon is for beeline, and ${ for Hive's own substitution. Both lose track of
        // quotes after a '\\', and would then take -- for a comment.
        boolean special =
            c < ' ' || "'\"\\;${".indexOf(c) >= 0 || (c == '-' && value.startsWith("-", i - 1));
        text.append(special ? String.format("\\%03o", (int) c) : String.valueOf(c));
      }
      return text.toString();
    }
  },
  /** After DIRECTORY: as {@link #RAW_PATH}, but for a glob Hive writes no file and succeeds. */
  OUTPUT_PATH(
      "a path without quotes, backslashes, $ or the glob characters * ? [ ] { }, including the"
          + " working directory of a relative path",
      "[^'\"\\\\$*?\\[\\]{}\\p{Cntrl}]*"),
  /** After INPATH, where Hive strips the quotes and reads no escapes. */
  RAW_PATH("a path without quotes, backslashes or $", "[^'\"\\\\$\\p{Cntrl}]*"),
  QUOTED_NAME("a name without quotes, semicolons, $ or --", "(?!.*--)[^`'\";$\\p{Cntrl}]*"),
  /** Alone in parentheses, such as a list of columns and their types. */
  LIST("names, types, numbers and commas", "(?!.*--)(?:[\\w .,:<>()]|`[^`'\";$\\p{Cntrl}]++`)++") {
    @Override
    @Nullable String write(String value) {
      int depth = 0;
      for (char c : value.replaceAll("`[^`]*`", "").toCharArray()) {
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        if (depth < 0) {
          return null;
        }
      }
      return depth == 0 ? super.write(value) : null;
    }
  },
  /** In SET, ADD, dfs or a command of beeline, which take words and not HQL. */
  COMMAND("one word without quotes, semicolons or $", "(?!-)(?!.*--)[^\\s`'\";$\\\\]+"),
  BARE("a name or a number", "\\w++(?:\\.\\w++)*+|-\\d+(?:\\.\\d+)?") {
    @Override
    @Nullable String write(String value) {
      // After another minus, a bare negative number would open a comment.
      String checked = super.write(value);
      return checked != null && checked.startsWith("-") ? " " + checked : checked;
    }
  };

  private final String allowed;

  @SuppressWarnings("ImmutableEnumChecker") // Pattern is immutable.
  private final Pattern values;

  Place(String allowed, String values) {
    this.allowed = allowed;
    // Repeated groups are possessive: otherwise a long value overflows the stack.
    this.values = Pattern.compile(values, Pattern.DOTALL);
  }

  String allowed() {
    return allowed;
  }

  /** The value as it goes into the statement, or null if it may not stand here. */
  @Nullable String write(String value) {
    return values.matcher(value).matches() ? value : null;
  }
}
