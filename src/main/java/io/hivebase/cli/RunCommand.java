package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivebase.HivebaseException;
import io.hivebase.script.Script;
import io.hivebase.script.Statement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Run an HQL script through beeline, with its variables filled in.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  hivebase run hql/tables/managed.hql --var table=people",
      "  hivebase run hql/jobs/count-file-words.hql --var input=sample-data/words",
      "",
      "A script's opening comment lists its variables and their defaults."
    })
final class RunCommand implements Callable<Integer> {
  private static final String JAR = "jar";

  @Spec CommandSpec spec;
  @Mixin TargetOptions options;

  @Parameters(paramLabel = "SCRIPT", description = "A file, or a shipped script under hql/.")
  Path file;

  @Option(names = "--var", paramLabel = "NAME=VALUE", description = "The value of a variable.")
  Map<String, String> given = new LinkedHashMap<>();

  @Option(names = "--print", description = "Print the filled-in script instead of running it.")
  boolean print;

  @Override
  public Integer call() throws Exception {
    Script script = new Script(file.toString(), read());
    Map<String, String> values = new LinkedHashMap<>(script.defaults());
    values.putAll(given);
    checkNames(script, values);

    Target target = options.resolve();
    if (script.variables().contains(JAR) && !values.containsKey(JAR)) {
      target.jar().ifPresent(jar -> values.put(JAR, jar));
    }
    List<Statement> statements = script.fill(values, target::absolute);
    // Still unfilled only where the jar is preinstalled.
    statements.removeIf(statement -> statement.text().matches("(?i)add\\s+jar\\s+\\$\\{jar\\}"));
    if (print) {
      statements.forEach(spec.commandLine().getOut()::println);
    } else {
      boolean verbose = Main.of(spec).verbose;
      new Beeline(target.hive())
          .runScript(file.toString(), statements, target.hiveSettings(), verbose);
    }
    return 0;
  }

  private String read() throws IOException {
    Path path = file;
    if (!Files.exists(path) && path.startsWith("hql") && Installation.isWhole()) {
      path = Installation.resolve(path.toString());
    }
    if (!Files.isRegularFile(path)) {
      throw new HivebaseException("There is no script " + file + ".");
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(Files.readAllBytes(path))).toString();
    } catch (CharacterCodingException e) {
      throw new HivebaseException(file + " is not UTF-8. Save it as UTF-8.", e);
    }
  }

  private void checkNames(Script script, Map<String, String> values) {
    List<String> names = new ArrayList<>(script.variables());
    names.remove(JAR);
    for (String name : given.keySet()) {
      if (!script.variables().contains(name)) {
        throw new ParameterException(
            spec.commandLine(), file + " has no variable " + name + ". It has " + names + ".");
      }
    }
    for (String name : names) {
      if (!values.containsKey(name)) {
        throw new ParameterException(
            spec.commandLine(),
            file + " needs the variable " + name + ". Give --var " + name + "=VALUE.");
      }
    }
  }
}
