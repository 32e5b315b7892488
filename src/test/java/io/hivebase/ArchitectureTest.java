package io.hivebase;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.hivebase.testing.Project;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter().importPath(Project.path("target/classes"));

  @Test
  void importsRunOneWay() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name :
        "settings compat hbase text mapping script load function handler inspect cli sandbox"
            .split(" ")) {
      layers = layers.layer(name).definedBy("io.hivebase." + name + "..");
    }
    layers = layers.whereLayer("compat").mayNotAccessAnyLayer();
    layers = layers.whereLayer("text").mayNotAccessAnyLayer();
    layers = layers.whereLayer("mapping").mayOnlyAccessLayers("settings");
    layers = layers.whereLayer("settings").mayNotAccessAnyLayer();
    layers = layers.whereLayer("script").mayNotAccessAnyLayer();
    layers = layers.whereLayer("hbase").mayNotAccessAnyLayer();
    layers = layers.whereLayer("sandbox").mayNotAccessAnyLayer();
    layers = layers.whereLayer("sandbox").mayNotBeAccessedByAnyLayer();
    layers = layers.whereLayer("load").mayOnlyAccessLayers("settings", "mapping", "hbase");
    layers = layers.whereLayer("function").mayOnlyAccessLayers("text", "mapping", "compat");
    layers =
        layers
            .whereLayer("handler")
            .mayOnlyAccessLayers("settings", "mapping", "hbase", "load", "compat");
    layers =
        layers.whereLayer("inspect").mayOnlyAccessLayers("settings", "mapping", "load", "handler");
    layers.check(PRODUCT);
  }

  @Test
  void theCoreKnowsNoHadoopHiveOrHBase() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "io.hivebase.text",
            "io.hivebase.settings",
            "io.hivebase.mapping",
            "io.hivebase.handler.range")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.apache.hive..")
        .check(PRODUCT);
  }

  @Test
  void theLoadersTasksNeedNoHive() {
    noClasses()
        .that()
        .resideInAnyPackage("io.hivebase.load..", "io.hivebase.hbase..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.hive..", "org.apache.hive..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.hivebase.cli..", "io.hivebase.sandbox..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(PRODUCT);
  }

  /** The sandbox has one user, and its jar has no other class of ours. */
  @Test
  void onlyUserThreadsCreatesThreads() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(UserThreads.class)
        .and()
        .resideOutsideOfPackage("io.hivebase.sandbox..")
        .should()
        .accessTargetWhere(describe("creates a thread or a pool", ArchitectureTest::createsThread))
        .check(PRODUCT);
  }

  private static boolean createsThread(JavaAccess<?> access) {
    JavaClass owner = access.getTargetOwner();
    String name = access.getName();
    if (access.getTarget() instanceof CodeUnitAccessTarget target
        && owner.isAssignableTo(CompletableFuture.class)
        && name.endsWith("Async")) {
      return target.getRawParameterTypes().stream()
          .noneMatch(type -> type.isEquivalentTo(Executor.class));
    }
    return (name.equals("<init>")
            && Stream.of(Thread.class, Timer.class, Executor.class).anyMatch(owner::isAssignableTo))
        || owner.getSimpleName().matches("\\w*Executors|ForkJoin\\w+")
        || (owner.getPackageName().startsWith("java.util") && name.startsWith("parallel"));
  }

  @Test
  void nothingUsesGuavaWhoseVersionDiffersByCluster() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.google.common..")
        .check(PRODUCT);
  }
}
