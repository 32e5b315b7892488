package io.hivebase.load.stage;

import io.hivebase.HivebaseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Typed values under dotted names: the form of every small file in a staging folder. */
public final class Fields {
  private final Properties values;
  private final String prefix;

  public Fields() {
    this(new Properties(), "");
  }

  private Fields(Properties values, String prefix) {
    this.values = values;
    this.prefix = prefix;
  }

  static Fields read(InputStream in) throws IOException {
    Fields fields = new Fields();
    fields.values.load(in);
    return fields;
  }

  void write(OutputStream out) throws IOException {
    values.store(out, "hivebase");
  }

  /** A view of the fields whose names start with this one. */
  public Fields under(Object name) {
    return new Fields(values, prefix + name + ".");
  }

  public Fields put(String name, Object value) {
    values.setProperty(prefix + name, value.toString());
    return this;
  }

  public Fields putBytes(String name, byte[] value) {
    return put(name, Base64.getEncoder().encodeToString(value));
  }

  public Fields putKeys(String name, List<byte[]> keys) {
    put(name, keys.size());
    for (int i = 0; i < keys.size(); i++) {
      putBytes(name + "." + i, keys.get(i));
    }
    return this;
  }

  public String text(String name) {
    String value = values.getProperty(prefix + name);
    if (value == null) {
      throw new HivebaseException(
          "A file of the staged load is damaged: it lacks " + prefix + name + ". Load again.");
    }
    return value;
  }

  public long number(String name) {
    return Long.parseLong(text(name));
  }

  public boolean flag(String name) {
    return Boolean.parseBoolean(text(name));
  }

  public byte[] bytes(String name) {
    return Base64.getDecoder().decode(text(name));
  }

  public List<byte[]> keys(String name) {
    List<byte[]> keys = new ArrayList<>();
    for (long i = 0, count = number(name); i < count; i++) {
      keys.add(bytes(name + "." + i));
    }
    return keys;
  }

  Map<String, String> toMap() {
    Map<String, String> map = new TreeMap<>();
    for (String name : values.stringPropertyNames()) {
      if (name.startsWith(prefix)) {
        map.put(name.substring(prefix.length()), values.getProperty(name));
      }
    }
    return map;
  }
}
