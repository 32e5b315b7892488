package io.hivebase.mapping;

import io.hivebase.HivebaseException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growable byte buffer, meant to be cleared and reused. Numbers are written big-endian. */
public final class ByteSink {
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 16;

  private byte[] array;
  private int length;

  public ByteSink() {
    this(64);
  }

  public ByteSink(int capacity) {
    array = new byte[capacity];
  }

  /** The backing array, valid until the next write. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  /** Cuts the content, or takes in bytes that were put into the array after {@link #reserve}. */
  public void setLength(int length) {
    this.length = length;
  }

  public void clear() {
    length = 0;
  }

  /** Makes room for {@code count} more bytes and returns the backing array. */
  public byte[] reserve(int count) {
    if (count > array.length - length) {
      grow(count);
    }
    return array;
  }

  private void grow(int count) {
    long needed = (long) length + count;
    if (needed > MAX_LENGTH) {
      throw new HivebaseException("Cannot hold " + needed + " bytes in one buffer.");
    }
    array = Arrays.copyOf(array, (int) Math.min(MAX_LENGTH, Math.max(needed, 2L * array.length)));
  }

  public void write(int oneByte) {
    reserve(1)[length++] = (byte) oneByte;
  }

  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  public void write(byte[] bytes, int offset, int count) {
    System.arraycopy(bytes, offset, reserve(count), length, count);
    length += count;
  }

  public void writeUtf8(String text) {
    write(text.getBytes(StandardCharsets.UTF_8));
  }

  public void writeShort(int value) {
    writeBigEndian(value, 2);
  }

  public void writeInt(int value) {
    writeBigEndian(value, 4);
  }

  public void writeLong(long value) {
    writeBigEndian(value, 8);
  }

  /** Writes the lowest {@code width} bytes of the value. */
  public void writeBigEndian(long value, int width) {
    byte[] bytes = reserve(width);
    long rest = value;
    for (int i = length + width - 1; i >= length; i--) {
      bytes[i] = (byte) rest;
      rest >>= 8;
    }
    length += width;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(array, length);
  }
}
