package io.hivebase.sandbox;

import java.util.Map;
import javassist.CannotCompileException;
import javassist.CtClass;
import javassist.CtField;
import javassist.NotFoundException;
import javassist.expr.ExprEditor;
import javassist.expr.FieldAccess;
import javassist.expr.MethodCall;

/**
 * On a cluster each Hive task has a JVM to itself. Here tasks are threads, and lose rows unless
 * each gets its own copy of Hive's static state.
 */
final class LocalModePatches {
  private LocalModePatches() {}

  static void addTo(Map<String, Agent.Patch> patches) {
    patches.put("org/apache/hadoop/hive/ql/exec/tez/ObjectCache", LocalModePatches::ownRegistry);
    patches.put("org/apache/hadoop/hive/ql/exec/GlobalWorkMapFactory", LocalModePatches::ownPlans);
    patches.put("org/apache/hadoop/hive/ql/io/IOContextMap", LocalModePatches::ownIoContext);
    patches.put("org/apache/hadoop/hive/ql/exec/mr/ExecMapper", LocalModePatches::ownDoneFlag);
    patches.put("org/apache/tez/mapreduce/input/base/MRInputBase", LocalModePatches::seeAddedJars);
    patches.put("org/apache/hadoop/hive/ql/exec/tez/TezProcessor", LocalModePatches::seeAddedJars);
    patches.put("org/apache/hadoop/hive/ql/exec/tez/DagUtils", LocalModePatches::findOwnJar);
    patches.put("org/apache/hadoop/mapred/SpillRecord", LocalModePatches::findSpills);
    patches.put("org/apache/tez/dag/app/launcher/TezLocalCacheManager", LocalModePatches::skipJars);
    patches.put("org/apache/tez/client/LocalClient", LocalModePatches::pollSooner);
  }

  /** In Hive 4 each task also replaces the static pool, and at its end shuts down the latest. */
  private static void ownRegistry(CtClass type) throws CannotCompileException {
    makeThreadLocal(type, "staticRegistry");
    makeThreadLocal(type, "staticPool");
  }

  private static void makeThreadLocal(CtClass type, String name) throws CannotCompileException {
    String local = name + "OfTask";
    type.addField(
        CtField.make(
            "static final ThreadLocal " + local + " = new InheritableThreadLocal();", type));
    type.instrument(
        new ExprEditor() {
          @Override
          public void edit(FieldAccess field) throws CannotCompileException {
            if (field.getFieldName().equals(name)) {
              field.replace(
                  field.isReader() ? "$_ = ($r) " + local + ".get();" : local + ".set($1);");
            }
          }
        });
  }

  private static void ownPlans(CtClass type) throws CannotCompileException, NotFoundException {
    type.addField(CtField.make("static final ThreadLocal plans = new ThreadLocal();", type));
    type.getDeclaredMethod("get")
        .setBody(
            "{ if (plans.get() == null) plans.set(new java.util.HashMap());"
                + " return (java.util.Map) plans.get(); }");
  }

  private static void ownIoContext(CtClass type) throws CannotCompileException, NotFoundException {
    type.addField(CtField.make("static final ThreadLocal contexts = new ThreadLocal();", type));
    type.getDeclaredMethod("get")
        .setBody(
            "{ if (contexts.get() == null) contexts.set(new org.apache.hadoop.hive.ql.io.IOContext());"
                + " return ($r) contexts.get(); }");
  }

  /** Once a mapper has all that it needs, a static flag ends the input of every later Tez task. */
  private static void ownDoneFlag(CtClass type) throws CannotCompileException {
    type.addField(CtField.make("static final ThreadLocal finished = new ThreadLocal();", type));
    type.instrument(
        new ExprEditor() {
          @Override
          public void edit(FieldAccess field) throws CannotCompileException {
            if (field.getFieldName().equals("done")) {
              field.replace(
                  field.isReader()
                      ? "$_ = Boolean.TRUE.equals(finished.get());"
                      : "finished.set(Boolean.valueOf($1));");
            }
          }
        });
  }

  /** A container has added jars on its class path; a local task has them in its thread's loader. */
  private static void seeAddedJars(CtClass type) throws CannotCompileException, NotFoundException {
    type.getDeclaredMethod("initialize")
        .insertAfter("jobConf.setClassLoader(Thread.currentThread().getContextClassLoader());");
  }

  /** Hive takes its jar's URL for a path, which fails where the package lies in "My Tools". */
  private static void findOwnJar(CtClass type) throws CannotCompileException, NotFoundException {
    type.getDeclaredMethod("getExecJarPathLocal")
        .insertAfter("$_ = new org.apache.hadoop.fs.Path(new java.net.URI($_)).toString();");
  }

  /** The local shuffle makes the same mistake with the sandbox's folder. */
  private static void findSpills(CtClass type) throws CannotCompileException {
    type.instrument(
        new ExprEditor() {
          @Override
          public void edit(MethodCall call) throws CannotCompileException {
            if (call.getMethodName().equals("getRawPath")) {
              call.replace("$_ = $0.getPath();");
            }
          }
        });
  }

  /** A session's first query sleeps 100 ms for a master that is a thread, and up in a few. */
  private static void pollSooner(CtClass type) throws CannotCompileException, NotFoundException {
    type.getDeclaredMethod("startDAGAppMaster")
        .instrument(
            new ExprEditor() {
              @Override
              public void edit(MethodCall call) throws CannotCompileException {
                if (call.getMethodName().equals("sleep")) {
                  call.replace(
                      "for (int i = 0; i < 50 && (dagAppMaster == null"
                          + " || !dagAppMaster.getState().name().equals(\"IDLE\")); i++)"
                          + " $proceed($1 / 50L);");
                }
              }
            });
  }

  /** Tez copies every jar for every local task, and then loads none of the copies. */
  private static void skipJars(CtClass type) throws CannotCompileException {
    type.getDeclaredConstructors()[0].insertBefore(
        "{ $1 = new java.util.HashMap($1);"
            + " for (java.util.Iterator names = $1.keySet().iterator(); names.hasNext(); )"
            + " if (names.next().toString().endsWith(\".jar\")) names.remove(); }");
  }
}
