package io.hivebase.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The packaged functions beside hive-exec 4, with no Hive 3, no HBase and no other ICU. */
class Hive4IT {
  private static final Pattern LEFT_OUT =
      Pattern.compile("/org/apache/(hive|hbase|orc)/|/com/ibm/icu/|/target/classes");

  @Test
  void theFunctionTestsPass() throws Exception {
    List<String> classPath = new ArrayList<>();
    classPath.add(Project.path("target/hive4/hive-exec.jar").toString());
    classPath.add(Project.path("target/hivebase.jar").toString());
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !LEFT_OUT.matcher(entry).find())
        .forEach(classPath::add);
    List<URL> urls = new ArrayList<>();
    for (String entry : classPath) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader hive4 =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(hive4);
      assertThat(hive4.getResource("org/apache/hadoop/hbase/util/Bytes.class")).isNull();
      assertThat(
              hive4
                  .loadClass("org.apache.hive.common.util.HiveVersionInfo")
                  .getMethod("getVersion")
                  .invoke(null))
          .isEqualTo("4.0.1");
      runTests(hive4.loadClass(WordFunctionsTest.class.getName()));
      runTests(hive4.loadClass(ScriptFunctionsTest.class.getName()));
      runTests(hive4.loadClass(ByteFunctionsTest.class.getName()));
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static void runTests(Class<?> type) throws ReflectiveOperationException {
    var constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    var tests =
        Stream.of(type.getDeclaredMethods())
            .filter(method -> method.getAnnotations().length > 0)
            .toList();
    assertThat(tests).isNotEmpty();
    for (var test : tests) {
      test.setAccessible(true);
      test.invoke(constructor.newInstance());
    }
  }
}
