package io.hivebase.sandbox;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.NotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * Mends Hive, Tez and Hadoop classes as they load. It mends only what a newer Java, a newer Hive
 * and local mode break, never a fault that a real server has too: the product must cope with those.
 */
public final class Agent implements ClassFileTransformer {
  /** A change to one class. */
  interface Patch {
    void apply(CtClass type) throws CannotCompileException, NotFoundException;
  }

  static final boolean IS_HIVE_4 =
      ClassLoader.getSystemResource("org/apache/hadoop/hive/ql/ddl/DDLTask.class") != null;

  private final Map<String, Patch> patches = new HashMap<>();

  private Agent() {
    if (IS_HIVE_4) {
      StockHandlerPatches.addTo(patches);
      ProtobufPatches.addTo(patches);
    } else if (!"1.8".equals(System.getProperty("java.specification.version"))) {
      ModernJavaPatches.addTo(patches);
    }
    LocalModePatches.addTo(patches);
    LocalPermissions.addTo(patches);
  }

  public static void premain(String arguments, Instrumentation instrumentation) {
    instrumentation.addTransformer(new Agent());
  }

  @Override
  public byte @Nullable [] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    Patch patch = patches.get(name);
    if (patch == null) {
      return null;
    }
    try {
      CtClass type = new ClassPool(true).makeClass(new ByteArrayInputStream(bytes));
      patch.apply(type);
      return type.toBytecode();
    } catch (CannotCompileException | NotFoundException | IOException | RuntimeException e) {
      // The JVM drops a transformer's exception and would run the class unmended.
      System.err.println("Cannot mend " + name + "; the sandbox needs Hive 3.1.3 or 4.2.1: " + e);
      Runtime.getRuntime().halt(1);
      return null;
    }
  }
}
