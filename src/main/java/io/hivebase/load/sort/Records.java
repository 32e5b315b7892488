package io.hivebase.load.sort;

import org.apache.hadoop.hbase.util.Bytes;

/** A packed row as it lies in memory: key length, body length, origin, key, body. */
public final class Records {
  public static final int HEADER = 16;

  private Records() {}

  public static int keyLength(byte[] bytes, int record) {
    return Bytes.toInt(bytes, record);
  }

  public static int bodyLength(byte[] bytes, int record) {
    return Bytes.toInt(bytes, record + 4);
  }

  public static long origin(byte[] bytes, int record) {
    return Bytes.toLong(bytes, record + 8);
  }

  public static int size(byte[] bytes, int record) {
    return HEADER + keyLength(bytes, record) + bodyLength(bytes, record);
  }

  public static byte[] key(byte[] bytes, int record) {
    return Bytes.copy(bytes, record + HEADER, keyLength(bytes, record));
  }

  public static int compareKeys(byte[] a, int recordA, byte[] b, int recordB) {
    return Bytes.compareTo(
        a, recordA + HEADER, keyLength(a, recordA), b, recordB + HEADER, keyLength(b, recordB));
  }

  static void writeHeader(byte[] bytes, int record, int keyLength, int bodyLength, long origin) {
    Bytes.putInt(bytes, record, keyLength);
    Bytes.putInt(bytes, record + 4, bodyLength);
    Bytes.putLong(bytes, record + 8, origin);
  }
}
