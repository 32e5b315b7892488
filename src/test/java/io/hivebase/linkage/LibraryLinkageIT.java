package io.hivebase.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** HBase and Hadoop must link against the libraries that the launcher and the sandboxes use. */
class LibraryLinkageIT {
  /** Not relocated third-party code, version shims, or Hadoop's Javadoc doclets. */
  private static final String CHECKED_JARS = "(hbase|hadoop)-(?!shaded|unsafe|shim|annotations).*";

  /** HDFS and YARN daemons, their web pages and administration tools, which hivebase never runs. */
  private static final Pattern UNUSED_CLASSES =
      Pattern.compile(
          "org/apache/hadoop/(hdfs/(server|tools)|yarn/(server|webapp|logaggregation))/");

  private static final List<Exemption> EXEMPTIONS =
      List.of(
          new Exemption(".* MISSING_ANNOTATION net/jcip/.*", "Only documents thread safety"),
          new Exemption(
              ".* MISSING_CLASS (net/jpountz/lz4|org/wildfly/openssl|org/slf4j/bridge)/.*",
              "Optional dependencies of Hadoop and HBase"),
          new Exemption(
              "org/apache/hadoop/mapreduce/jobhistory/.* MISSING_MEMBER org/apache/avro/.*",
              "hive-exec 3.1.3 bundles Avro 1.8. Local jobs have no history files"),
          new Exemption(
              "org/apache/hadoop/jmx/JMXJsonServlet MISSING_MEMBER org/apache/commons/lang3/.*",
              "hive-exec 3.1.3 bundles an old commons-lang3. The sandbox has no web UI"),
          new Exemption(
              "com/google/protobuf/HBaseZeroCopyByteString .*|.*/ProtobufRpcEngineProtos.*\\.hashFields:.*",
              "Need protobuf 2.5, and Hive 4 bundles 3. Our client does not call them, and the sandbox's agent patches the master's use"));

  @ParameterizedTest
  @ValueSource(strings = {"classpath", "classpath-hive4"})
  void hbaseAndHadoopLink(String classPathFile) throws IOException {
    List<Path> jars = ClassPaths.readClassPath(classPathFile);
    try (ClassFiles classFiles = new ClassFiles(jars)) {
      List<String> classes =
          jars.stream()
              .filter(jar -> ClassPaths.hasName(jar, CHECKED_JARS))
              .flatMap(jar -> classFiles.listVisibleClasses(jar).stream())
              .filter(name -> !UNUSED_CLASSES.matcher(name).lookingAt())
              .toList();
      assertThat(classes)
          .contains("org/apache/hadoop/hbase/io/hfile/HFile", "org/apache/hadoop/fs/FileSystem");
      assertThat(
              Exemption.removeExempt(
                  LinkageChecker.findMismatches(classFiles, classes), EXEMPTIONS))
          .as("Unresolved references in target/%s. Correct the versions in its POM", classPathFile)
          .isEmpty();
    }
  }
}
