package io.hivebase.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebase.testing.Exports;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.Run;
import io.hivebase.testing.TestSandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Runs the workflow's actions as Oozie's launchers would, with no Oozie server. */
class OozieIT {
  private final TestSandbox sandbox = TestSandbox.shared();
  private final Map<String, String> parameters = new HashMap<>();
  @TempDir Path folder;

  @Test
  void theValidWorkflowLoadsCountsAndExportsADay() throws Exception {
    validate("coordinator.xml", "oozie-coordinator-0.5.xsd");
    validate("workflow.xml", "oozie-workflow-1.0.xsd", "hive2-action-1.0.xsd");

    Element workflow =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(Project.path("conf/oozie/workflow.xml").toFile())
            .getDocumentElement();
    for (Element property : all(all(workflow, "parameters").get(0), "property")) {
      all(property, "value")
          .forEach(value -> parameters.put(texts(property, "name").get(0), value.getTextContent()));
    }
    Path input = Files.createDirectory(folder.resolve("in"));
    Files.writeString(input.resolve("texts.tsv"), "1\tHi, hi there.\n2\tThere!\n3\thi\n");
    Files.createFile(input.resolve("_SUCCESS"));
    parameters.put("input", input.toString());
    parameters.put("output", folder.resolve("out").toString());
    parameters.put("jdbcUrl", sandbox.url());
    parameters.put("jar", sandbox.jar());

    for (Element action : all(workflow, "action")) {
      Run.of(all(action, "java").isEmpty() ? hive2(action) : java(action)).succeeded();
    }

    Properties captured = new Properties();
    captured.load(Files.newBufferedReader(folder.resolve("captured")));
    assertThat(all(workflow, "case").get(0).getTextContent()).contains("['loaded']");
    assertThat(captured).containsEntry("loaded", "3");
    assertThat(new RawTables(sandbox.hbase()).cells("daily:counts"))
        .containsExactly("hi d:n=3", "there d:n=2");
    assertThat(Exports.lines(folder.resolve("out/cells")))
        .containsExactly("hi\td\tn\t3", "there\td\tn\t2");
  }

  /** The cluster's settings reach a java action only through the file that a property names. */
  private ProcessBuilder java(Element action) throws Exception {
    ProcessBuilder launcher = jvm(":" + Project.path("target/hivebase.jar"));
    launcher
        .command()
        .add("-Doozie.action.conf.xml=" + sandbox.folder().resolve("conf/hbase-site.xml"));
    launcher.command().add("-Doozie.action.output.properties=" + folder.resolve("captured"));
    launcher.command().addAll(texts(action, "main-class"));
    launcher.command().addAll(texts(action, "arg"));
    return launcher;
  }

  private ProcessBuilder hive2(Element action) throws Exception {
    ProcessBuilder launcher = jvm("");
    List<String> command = launcher.command();
    command.addAll(
        List.of("org.apache.hive.beeline.BeeLine", "-u", texts(action, "jdbc-url").get(0)));
    command.addAll(List.of("-n", "oozie", "-p", "DUMMY", "-d", "org.apache.hive.jdbc.HiveDriver"));
    command.addAll(List.of("-f", Project.path(texts(action, "script").get(0)).toString()));
    texts(action, "param").forEach(parameter -> command.addAll(List.of("--hivevar", parameter)));
    return launcher;
  }

  private ProcessBuilder jvm(String moreClassPath) throws Exception {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "@" + Project.path("conf/java17.options"),
            "@" + Project.path("conf/java24.options"),
            "-Djline.terminal=jline.UnsupportedTerminal",
            "-cp",
            Files.readString(Project.path("target/classpath")) + moreClassPath)
        .directory(folder.toFile());
  }

  /** The elements' texts, with the parameters filled in. */
  private List<String> texts(Element parent, String name) {
    List<String> texts = new ArrayList<>();
    for (Element element : all(parent, name)) {
      texts.add(
          Pattern.compile("\\$\\{(\\w+)}")
              .matcher(element.getTextContent())
              .replaceAll(use ->
                  Matcher.quoteReplacement(Objects.requireNonNull(parameters.get(use.group(1))))));
    }
    return texts;
  }

  private static List<Element> all(Element parent, String name) {
    NodeList nodes = parent.getElementsByTagName(name);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }

  private static void validate(String file, String... schemas) throws Exception {
    Source[] sources =
        Stream.of(schemas)
            .map(name -> new StreamSource(OozieIT.class.getResource("/" + name).toString()))
            .toArray(Source[]::new);
    SchemaFactory.newDefaultInstance()
        .newSchema(sources)
        .newValidator()
        .validate(new StreamSource(Project.path("conf/oozie/" + file).toFile()));
  }
}
