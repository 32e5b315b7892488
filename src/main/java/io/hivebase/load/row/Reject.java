package io.hivebase.load.row;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/** A record that cannot be loaded: where it is, why, and its original text. */
public final class Reject {
  private final int part;
  private final long position;
  private final String reason;
  private final String text;

  public Reject(int part, long position, String reason, String text) {
    this.part = part;
    this.position = position;
    this.reason = reason;
    this.text = text;
  }

  public static Reject read(DataInput in) throws IOException {
    return new Reject(in.readInt(), in.readLong(), Text.readString(in), Text.readString(in));
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(part);
    out.writeLong(position);
    Text.writeString(out, reason);
    Text.writeString(out, text);
  }

  public int part() {
    return part;
  }

  public long position() {
    return position;
  }

  public String reason() {
    return reason;
  }

  public String text() {
    return text;
  }
}
