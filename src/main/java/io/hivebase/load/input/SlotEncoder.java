package io.hivebase.load.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.mapping.BadValueException;
import io.hivebase.mapping.ByteSink;
import io.hivebase.mapping.ColumnType.Kind;
import io.hivebase.mapping.FieldEncoder;
import io.hivebase.mapping.Spelling;
import io.hivebase.mapping.StructCodec;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a field as its slot's bytes, and names the slot when it cannot. */
final class SlotEncoder {
  private static final Pattern MISSING = Pattern.compile("(?i)null|none|nil|nan|#?n/?a|-|\\?");

  final Slot slot;
  final int column;

  private final FieldEncoder encoder;
  private final byte[] nullText;
  private final boolean text;

  SlotEncoder(Slot slot, InputOptions options, Spelling spelling) {
    this.slot = slot;
    this.column = slot.column.index();
    this.encoder =
        slot.keyField == Slot.WHOLE
            ? FieldEncoder.of(slot.column.codec(), spelling)
            : FieldEncoder.ofKeyField((StructCodec) slot.column.codec(), slot.keyField, spelling);
    this.nullText = options.nullText.getBytes(UTF_8);
    Kind kind = slot.type.kind();
    this.text = kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
  }

  /** Quotes make the text for NULL a value, where the column can hold one. */
  private boolean isNull(Fields fields, int field) {
    return fields.is(field, nullText) && !(text && fields.isQuoted(field));
  }

  /** False for NULL, for which nothing is written. */
  boolean write(Fields fields, int field, ByteSink out) throws BadRecord {
    return !isNull(fields, field)
        && write(fields.bytes(), fields.start(field), fields.length(field), out);
  }

  /** The same for bytes that cannot be the text for NULL. */
  boolean write(byte[] bytes, int offset, int length, ByteSink out) throws BadRecord {
    try {
      return encoder.encode(bytes, offset, length, out);
    } catch (BadValueException e) {
      String value = new String(bytes, offset, Math.min(length, 8), UTF_8);
      boolean missing = MISSING.matcher(value).matches();
      throw bad(e.getMessage() + (missing ? "; if it means NULL, say --null '" + value + "'" : ""));
    }
  }

  /** The value of the timestamp column, or -1 for NULL. */
  long millis(Fields fields, int field) throws BadRecord {
    try {
      return isNull(fields, field)
          ? -1
          : encoder.epochMillis(fields.bytes(), fields.start(field), fields.length(field));
    } catch (BadValueException e) {
      throw bad(e.getMessage());
    }
  }

  BadRecord nullKey() {
    return bad("the row key cannot be empty or NULL");
  }

  private BadRecord bad(@Nullable String reason) {
    return BadRecord.of(slot + ": " + reason);
  }
}
