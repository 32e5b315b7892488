package io.hivebase.load.cluster;

import java.nio.file.Path;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMethod;

/**
 * Keeps a JVM's sockets on loopback. MapReduce's application master and shuffle service listen on
 * every interface, and have no setting against it.
 */
final class Loopback {
  private Loopback() {}

  /** Writes a patch of the JDK's socket binding into the folder, and returns its JVM option. */
  static String option(Path folder) throws Exception {
    CtClass net = new ClassPool(true).get("sun.nio.ch.Net");
    for (CtMethod bind : net.getDeclaredMethods("bind")) {
      int address = bind.getParameterTypes().length - 1;
      bind.insertBefore(
          "if ($%d.isAnyLocalAddress()) $%<d = java.net.InetAddress.getLoopbackAddress();"
              .formatted(address));
    }
    net.writeFile(folder.toString());
    return "--patch-module=java.base=" + folder;
  }
}
