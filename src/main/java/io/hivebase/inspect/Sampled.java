package io.hivebase.inspect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hivebase.Utf8;
import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.Codec;
import io.hivebase.mapping.Printable;
import io.hivebase.mapping.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value, qualifier or key that the sample met, and its row. */
final class Sampled {
  final byte[] row;
  final byte[] bytes;

  Sampled(byte[] row, byte[] bytes) {
    this.row = row;
    this.bytes = bytes;
  }

  /** Whether a person would call the bytes text. Separators and line breaks may be among them. */
  boolean isText() {
    for (int i = 0; i < bytes.length; i++) {
      byte b = bytes[i];
      boolean leadingControl = i == 0 && b >= 0 && b < ' ' && b != '\t' && b != '\n' && b != '\r';
      boolean padding = b == 0 && (bytes.length <= Long.BYTES || (i > 0 && bytes[i - 1] == 0));
      if (leadingControl || padding) {
        return false;
      }
    }
    return Utf8.isValid(bytes, 0, bytes.length);
  }

  /** Whether the bytes say nothing about a type: empty, or Hive's usual mark for NULL. */
  boolean isBlank() {
    return bytes.length == 0 || (bytes.length == 2 && bytes[0] == '\\' && bytes[1] == 'N');
  }

  boolean matches(Pattern pattern) {
    return bytes.length <= 64 && pattern.matcher(new String(bytes, ISO_8859_1)).matches();
  }

  /** Why the codec cannot read the bytes, or null if it can. */
  @Nullable String problemFor(Codec codec) {
    try {
      codec.decode(bytes, 0, bytes.length, new Value());
      return null;
    } catch (BadValueException e) {
      return e.getMessage();
    }
  }

  static List<Sampled> those(List<Sampled> all, Predicate<Sampled> wanted) {
    return all.stream().filter(wanted).collect(Collectors.toList());
  }

  static boolean allRead(List<Sampled> all, Codec codec) {
    return all.stream().allMatch(one -> one.problemFor(codec) == null);
  }

  @Override
  public String toString() {
    return "row "
        + Printable.quote(row)
        + (Arrays.equals(row, bytes) ? "" : " has " + Printable.quote(bytes));
  }
}
