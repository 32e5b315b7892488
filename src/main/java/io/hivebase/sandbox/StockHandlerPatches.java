package io.hivebase.sandbox;

import java.util.Map;
import javassist.CannotCompileException;
import javassist.CtClass;
import javassist.CtNewMethod;
import javassist.NotFoundException;
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;

/** Lets Hive's own HBase handler of 3.1.3, the newest that is available, run in Hive 4. */
final class StockHandlerPatches {
  private StockHandlerPatches() {}

  static void addTo(Map<String, Agent.Patch> patches) {
    patches.put("org/apache/hadoop/hive/hbase/HBaseSerDe", StockHandlerPatches::addInitialize);
    patches.put("org/apache/hadoop/hive/hbase/HBaseMetaHook", StockHandlerPatches::dropManaged);
  }

  private static void addInitialize(CtClass type) throws CannotCompileException {
    type.addMethod(
        CtNewMethod.make(
            "public void initialize(org.apache.hadoop.conf.Configuration conf,"
                + " java.util.Properties table, java.util.Properties partition)"
                + " throws org.apache.hadoop.hive.serde2.SerDeException"
                + " { super.initialize(conf, table, partition); initialize(conf, properties); }",
            type));
  }

  /** Hive 4 stores a managed table as an external one with purge. */
  private static void dropManaged(CtClass type) throws CannotCompileException, NotFoundException {
    type.getDeclaredMethod("commitDropTable")
        .instrument(
            new ExprEditor() {
              @Override
              public void edit(MethodCall call) throws CannotCompileException {
                if (call.getMethodName().equals("isExternalTable")) {
                  call.replace(
                      "$_ = $proceed($$) && !\"TRUE\".equalsIgnoreCase("
                          + "(String) $1.getParameters().get(\"external.table.purge\"));");
                }
              }
            });
  }
}
