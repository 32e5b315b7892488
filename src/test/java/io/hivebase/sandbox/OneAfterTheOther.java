package io.hivebase.sandbox;

import java.nio.file.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;

/** The sandbox's servers, each started when the one before it is ready: the benchmark's peer. */
public final class OneAfterTheOther {
  private OneAfterTheOther() {}

  /** The argument is HiveServer2's port. Prints a line when ready, and ends with its input. */
  public static void main(String[] arguments) {
    try {
      Path folder = Path.of(System.getProperty("hivebase.sandbox"));
      new EmbeddedHBase(HBaseConfiguration.create(), folder).start();
      EmbeddedHive.start(Integer.parseInt(arguments[0]));
      System.out.println("ready");
      System.in.readAllBytes();
    } catch (Throwable failure) {
      failure.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }
}
