package io.hivebase.cli;

import io.hivebase.load.input.Format;
import io.hivebase.load.input.InputOptions;
import io.hivebase.load.input.Totals;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code load} that say how to read the files. */
final class InputFlags {
  enum OnNull {
    CLEAR,
    KEEP
  }

  @Option(
      names = "--format",
      paramLabel = "csv|text|cells",
      description =
          "csv is RFC 4180; text has no quoting; cells is key, family:qualifier, value."
              + " Default: csv for .csv files, else text.")
  @Nullable Format format;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description =
          "Such as ';', '\\t', '\\001' or '||'. Default: the header's, else a comma for csv"
              + " and a tab for the others.")
  @Nullable String delimiter;

  @Option(
      names = "--encoding",
      paramLabel = "CHARSET",
      converter = CharsetName.class,
      description = "Such as GBK or windows-1252. Default: UTF-8. A byte-order mark beats it.")
  Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--header",
      negatable = true,
      description = "Each file has a header, or none has. Default: look for the columns' names.")
  @Nullable Boolean header;

  @Option(names = "--skip-lines", paramLabel = "N", description = "Pass over each file's first N.")
  int skipLines;

  @Option(
      names = "--totals",
      paramLabel = "skip|load",
      description = "For a last row called Total under a header. Default: it is a bad record.")
  @Nullable Totals totals;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description =
          "What stands for NULL. Default: \\N. An empty field is NULL too, except in a text"
              + " column.")
  String nullText = "\\N";

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description = "For dates that are ambiguous, such as dd/MM/yyyy.")
  @Nullable String dateFormat;

  @Option(
      names = "--decimal-comma",
      negatable = true,
      description = "Whether 1,234 is a little over one, or over a thousand.")
  @Nullable Boolean decimalComma;

  @Option(
      names = "--on-null",
      paramLabel = "clear|keep",
      description = "What NULL does to a row's old value. Default: clear.")
  OnNull onNull = OnNull.CLEAR;

  InputOptions toOptions(boolean replace) {
    return new InputOptions()
        .format(format)
        .delimiter(delimiter)
        .header(header)
        .skipLines(skipLines)
        .totals(totals)
        .nullText(nullText)
        .dateFormat(dateFormat)
        .decimalComma(decimalComma)
        .keepOnNull(onNull == OnNull.KEEP)
        .replace(replace)
        .check();
  }

  static final class CharsetName implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("Java knows no charset called " + name);
      }
    }
  }
}
