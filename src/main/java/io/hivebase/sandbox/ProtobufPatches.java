package io.hivebase.sandbox;

import java.util.Map;
import javassist.CannotCompileException;
import javassist.CtClass;

/**
 * Lets HBase's servers share a JVM with Hive 4, which bundles protobuf 3. The master commits a
 * region split or merge through messages of protobuf 2.5.
 */
final class ProtobufPatches {
  private ProtobufPatches() {}

  static void addTo(Map<String, Agent.Patch> patches) {
    patches.put("org/apache/hadoop/hbase/util/ByteStringer", ProtobufPatches::disableZeroCopy);
  }

  /** HBase's zero-copy string extends a class that protobuf 3 lacks. */
  private static void disableZeroCopy(CtClass type) throws CannotCompileException {
    type.getClassInitializer().setBody("USE_ZEROCOPYBYTESTRING = false;");
  }
}
