package io.hivebase.linkage;

import static io.hivebase.linkage.ClassPaths.listReleaseJars;
import static io.hivebase.linkage.ClassPaths.readClassPath;
import static io.hivebase.linkage.ClassPaths.replaceJars;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Project;
import java.io.IOException;
import java.lang.classfile.Annotation;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The one hivebase.jar must link against each supported release of HBase and Hive. */
class JarLinkageIT {
  private static final Path JAR = Project.path("target/hivebase.jar");
  private static final String KRYO = "org/apache/hive/com/esotericsoftware/kryo/";
  private static final String HIVE_3_SERIALIZER = KRYO + "DefaultSerializer";
  private static final String HIVE_4_SERIALIZER = KRYO + "kryo5/DefaultSerializer";

  private static final Exemption OTHER_KRYO =
      new Exemption(
          "io/hivebase/function/\\S+ MISSING_ANNOTATION " + KRYO + "(kryo5/)?DefaultSerializer",
          "Each Hive has one of the two, and assertFunctionsHaveSerializer requires that one");
  private static final List<Exemption> ON_HIVE_3 =
      List.of(OTHER_KRYO, new Exemption("io/hivebase/compat/Hive4.*", "Loaded only on Hive 4"));
  private static final List<Exemption> ON_HIVE_4 =
      List.of(OTHER_KRYO, new Exemption("io/hivebase/compat/Hive3.*", "Loaded only on Hive 3"));
  private static final List<Exemption> ON_HIVE_4_0 =
      List.of(
          OTHER_KRYO,
          new Exemption(
              "io/hivebase/compat/(Hive4PlanSerializer|Hive3(?!PlanSerializer)).*",
              "Hive 4.0 has Kryo in the package of Hive 3, and so loads Hive3PlanSerializer"));
  private static final Exemption ON_HBASE_2_4 =
      new Exemption(
          "io/hivebase/hbase/MasterOperations MISSING_MEMBER .*\\.modifyTableAsync:.*;Z\\).*",
          "The caller catches NoSuchMethodError");

  private static List<String> jarClasses;
  private static List<String> ownClasses;
  private static InlinedConstants constants;

  @BeforeAll
  static void readJar() throws IOException {
    try (ClassFiles compileClassPath = openWithJar(readClassPath("classpath"))) {
      jarClasses = compileClassPath.listVisibleClasses(JAR);
      ownClasses =
          jarClasses.stream().filter(name -> name.matches("io/hivebase/(?!shaded/).*")).toList();
      constants = new InlinedConstants(compileClassPath, ownClasses, Project.path("src/main/java"));
    }
  }

  @Test
  void theJarHasNoClassThatCouldShadowTheClusters() {
    assertThat(jarClasses.stream().filter(name -> !name.startsWith("io/hivebase/")).limit(10))
        .isEmpty();
  }

  /** The launcher's class path has HBase 2.6 and Hive 3.1. */
  @Test
  void linksOnTheLaunchersClassPath() throws IOException {
    assertLinks(readClassPath("classpath"), ON_HIVE_3, HIVE_3_SERIALIZER);
  }

  @Test
  void linksOnTheHive4SandboxesClassPath() throws IOException {
    assertLinks(readClassPath("classpath-hive4"), ON_HIVE_4, HIVE_4_SERIALIZER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.4.18", "2.5.13-hadoop3"})
  void linksAgainstOlderHBase(String version) throws IOException {
    List<Exemption> exemptions = new ArrayList<>(ON_HIVE_3);
    if (version.startsWith("2.4.")) {
      exemptions.add(ON_HBASE_2_4);
    }
    List<Path> libraries =
        replaceJars("classpath", "hbase-(?!shaded).*", listReleaseJars("hbase", version));
    assertLinks(libraries, exemptions, HIVE_3_SERIALIZER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.0.1", "4.1.0"})
  void linksAgainstOlderHive4(String version) throws IOException {
    List<Path> releaseJars = new ArrayList<>(listReleaseJars("hive", version));
    // hive-beeline 4.1.0 is not available, so that of 4.0.1 stands in for it.
    releaseJars.add(Project.path("target/linkage/hive-beeline-4.0.1.jar"));
    List<Path> libraries = replaceJars("classpath-hive4", "hive-(?!hbase-handler).*", releaseJars);
    if (version.startsWith("4.0.")) {
      assertLinks(libraries, ON_HIVE_4_0, HIVE_3_SERIALIZER);
    } else {
      assertLinks(libraries, ON_HIVE_4, HIVE_4_SERIALIZER);
    }
  }

  private static ClassFiles openWithJar(List<Path> libraries) throws IOException {
    List<Path> classPath = new ArrayList<>(libraries);
    classPath.addFirst(JAR);
    return new ClassFiles(classPath);
  }

  private static void assertLinks(
      List<Path> libraries, List<Exemption> exemptions, String serializerAnnotation)
      throws IOException {
    try (ClassFiles classFiles = openWithJar(libraries)) {
      var mismatches = new ArrayList<>(LinkageChecker.findMismatches(classFiles, ownClasses));
      mismatches.addAll(constants.findMismatches(classFiles));
      assertThat(Exemption.removeExempt(mismatches, exemptions)).isEmpty();
      assertFunctionsHaveSerializer(classFiles, serializerAnnotation);
    }
  }

  /** Without the annotation Kryo copies a function's fields, and keeps its class for good. */
  private static void assertFunctionsHaveSerializer(ClassFiles classFiles, String annotation) {
    assertThat(classFiles.findDeclaration(annotation)).isPresent();
    assertThat(ownClasses.stream().filter(name -> isFunction(classFiles, name)))
        .contains("io/hivebase/function/Words")
        .allSatisfy(name ->
            assertThat(LinkageChecker.getAnnotations(classFiles.parseClass(name).orElseThrow()))
                .as(name)
                .map(Annotation::classSymbol)
                .map(LinkageChecker::getName)
                .contains(annotation));
  }

  private static boolean isFunction(ClassFiles classFiles, String name) {
    ClassDeclaration type = classFiles.findDeclaration(name).orElseThrow();
    return !Modifier.isAbstract(type.flags())
        && classFiles.getHierarchy(type).stream()
            .anyMatch(
                parent -> parent.name().matches(".*/generic/Generic(UDF|UDTF|UDAFEvaluator)"));
  }
}
