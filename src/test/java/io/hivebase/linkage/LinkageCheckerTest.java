package io.hivebase.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles a client against one version of a library, and checks it against another. */
class LinkageCheckerTest {
  private static final String OLD_LIBRARY =
      """
      package lib;
      import java.lang.annotation.*;
      public class Lib {
        public static final int SAME = 1, CHANGED = 2, REMOVED = 3, UNUSED = 4;
        public int retyped;
        public Lib() {}
        public Lib(int size) {}
        public void moved() {}
        public void removed() {}
        public void restricted() {}
        public void becomesStatic() {}
        public void becomesFinal() {}
        public static class Removed {}
        public static class BecomesInterface { public static void run() {} }
        public interface Listener {}
        @Retention(RetentionPolicy.RUNTIME) public @interface Marker {}
      }\
      """;
  private static final String NEW_LIBRARY =
      """
      package lib;
      class Base { Base() {} public Base(int size) {} public void moved() {} }
      public class Lib extends Base {
        public static final int SAME = 1, CHANGED = 20, UNUSED = 40;
        public long retyped;
        void restricted() {}
        public static void becomesStatic() {}
        public final void becomesFinal() {}
        public interface BecomesInterface { static void run() {} }
        public interface Listener { void added(); default void optional() {} }
      }\
      """;
  private static final String CLIENT =
      """
      package app;
      import lib.Lib;
      @Lib.Marker
      public class Client extends Lib implements Lib.Listener {
        Lib.Removed field;
        public void becomesFinal() {}
        Runnable run(Lib lib) {
          lib.moved();
          lib.restricted();
          lib.becomesStatic();
          Lib.BecomesInterface.run();
          // Lib.UNUSED
          switch (new Lib(Lib.SAME + Lib.REMOVED).retyped) { case Lib.CHANGED: "UNUSED".length(); }
          return lib::removed;
        }
      }\
      """;

  @TempDir private Path directory;

  @Test
  void findsEachKindOfMismatchAndNothingElse() throws IOException {
    Path oldLibrary = compileJar("old", "lib/Lib.java", OLD_LIBRARY, directory);
    Path newLibrary = compileJar("new", "lib/Lib.java", NEW_LIBRARY, directory);
    Path client = compileJar("client", "app/Client.java", CLIENT, oldLibrary);
    try (ClassFiles compiled = new ClassFiles(List.of(client, oldLibrary));
        ClassFiles upgraded = new ClassFiles(List.of(client, newLibrary))) {
      List<String> classes = compiled.listVisibleClasses(client);
      var constants = new InlinedConstants(compiled, classes, directory.resolve("client"));
      assertThat(LinkageChecker.findMismatches(compiled, classes)).isEmpty();
      assertThat(constants.findMismatches(compiled)).isEmpty();

      List<Mismatch> mismatches = new ArrayList<>(LinkageChecker.findMismatches(upgraded, classes));
      mismatches.addAll(constants.findMismatches(upgraded));
      assertThat(mismatches)
          .map(mismatch -> mismatch.kind() + " " + mismatch.target())
          .containsExactlyInAnyOrder(
              "MISSING_CLASS lib/Lib$Removed",
              "MISSING_CLASS lib/Lib$Marker",
              "MISSING_ANNOTATION lib/Lib$Marker",
              "MISSING_MEMBER lib/Lib.<init>:(I)V",
              "MISSING_MEMBER lib/Lib.retyped:I",
              "MISSING_MEMBER lib/Lib.removed:()V",
              "INCOMPATIBLE lib/Lib.restricted:()V",
              "INCOMPATIBLE lib/Lib.becomesStatic:()V",
              "INCOMPATIBLE lib/Lib.becomesFinal:()V",
              "INCOMPATIBLE lib/Lib$BecomesInterface.run:()V",
              "UNIMPLEMENTED_METHOD lib/Lib$Listener.added:()V",
              "CHANGED_CONSTANT lib/Lib.CHANGED: 2 became 20",
              "CHANGED_CONSTANT lib/Lib.REMOVED: 3 became null");
    }
  }

  private Path compileJar(String name, String fileName, String code, Path classPath)
      throws IOException {
    Path root = directory.resolve(name);
    Path source = root.resolve(fileName);
    Files.createDirectories(source.getParent());
    Files.writeString(source, code);
    Path jar = directory.resolve(name + ".jar");
    runTool("javac", "-proc:none", "-cp", classPath.toString(), source.toString());
    runTool("jar", "cf", jar.toString(), "-C", root.toString(), ".");
    return jar;
  }

  private static void runTool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
