package io.hivebase.sandbox;

import java.util.Map;
import javassist.CannotCompileException;
import javassist.CtClass;
import javassist.CtConstructor;
import javassist.expr.ExprEditor;
import javassist.expr.FieldAccess;
import javassist.expr.MethodCall;

/** The two places where Hive 3.1 relies on the insides of Java 8. */
final class ModernJavaPatches {
  private ModernJavaPatches() {}

  static void addTo(Map<String, Agent.Patch> patches) {
    patches.put("org/apache/hadoop/hive/ql/session/SessionState", ModernJavaPatches::wrapLoader);
    patches.put(
        "org/apache/hadoop/hive/ql/exec/SerializationUtilities$ArrayListSubListSerializer",
        ModernJavaPatches::renameSubListFields);
  }

  /** The constructor casts the application's class loader to URLClassLoader. */
  private static void wrapLoader(CtClass type) throws CannotCompileException {
    for (CtConstructor constructor : type.getDeclaredConstructors()) {
      constructor.instrument(
          new ExprEditor() {
            @Override
            public void edit(FieldAccess field) throws CannotCompileException {
              if (field.isWriter() && field.getFieldName().equals("parentLoader")) {
                field.replace("$proceed(new java.net.URLClassLoader(new java.net.URL[0], $1));");
              }
            }
          });
    }
  }

  private static void renameSubListFields(CtClass type) throws CannotCompileException {
    type.instrument(
        new ExprEditor() {
          @Override
          public void edit(MethodCall call) throws CannotCompileException {
            if (call.getMethodName().equals("getDeclaredField")) {
              call.replace(
                  "$_ = $proceed($1.replace(\"parentOffset\", \"offset\")"
                      + ".replace(\"parent\", \"root\"));");
            }
          }
        });
  }
}
