package io.hivebase.sandbox;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javassist.ClassPool;
import javassist.CtClass;

/**
 * Lets Hive 3's tasks run on Java 17 and later in containers, with none of the agent's other
 * changes.
 */
public final class Java17Classes {
  private Java17Classes() {}

  /** Writes the mended classes into a folder for the front of a class path, and returns it. */
  public static Path writeTo(Path folder) throws Exception {
    Map<String, Agent.Patch> patches = new HashMap<>();
    if (!Agent.IS_HIVE_4) {
      ModernJavaPatches.addTo(patches);
    }
    for (Map.Entry<String, Agent.Patch> patch : patches.entrySet()) {
      CtClass type = new ClassPool(true).get(patch.getKey().replace('/', '.'));
      patch.getValue().apply(type);
      type.writeFile(folder.toString());
    }
    return folder;
  }
}
