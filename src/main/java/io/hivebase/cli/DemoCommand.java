package io.hivebase.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = {
      "Run the ten jobs on the sample data in the sandbox, and show each result.",
      "The steps are in sample-data/demo.txt. They replace the tables that they name."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  hivebase demo", "  HIVEBASE_SANDBOX=/tmp/try hivebase demo --hive 3"})
final class DemoCommand implements Callable<Integer> {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

  @Spec CommandSpec spec;
  @Mixin HiveVersionOption hive;

  @Override
  public Integer call() throws Exception {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter messages = spec.commandLine().getErr();
    Overrides none = new Overrides(Collections.emptyList(), Collections.emptyMap());
    Target sandbox = TargetOptions.sandbox(messages, none, null, hive.getVersion(spec));
    Path scratch = Files.createDirectory(TemporaryFiles.create("scratch"));
    for (String step : Files.readAllLines(Installation.resolve("sample-data/demo.txt"), UTF_8)) {
      out.println(step.isEmpty() || step.startsWith("#") ? step : "$ " + step);
      List<String> words = words(step, scratch);
      if (step.startsWith("cat ")) {
        cat(scratch.resolve(words.get(1).replace("/*", "")), out);
      } else if (step.startsWith("hivebase ")) {
        String[] arguments = words.subList(1, words.size()).toArray(new String[0]);
        if (new Main(() -> sandbox).execute(out, messages, arguments) != 0) {
          return 1;
        }
      }
    }
    messages.println(
        "\nThe sandbox is still running. Try hivebase beeline, or hivebase sandbox stop.");
    return 0;
  }

  /** A step's words, with its paths made to hold in any working folder. */
  private static List<String> words(String step, Path scratch) {
    List<String> words = new ArrayList<>();
    for (Matcher next = WORD.matcher(step); next.find(); ) {
      String word = next.group(1) != null ? next.group(1) : next.group(2);
      int value = word.indexOf('=') + 1;
      String path = word.substring(value);
      if (path.startsWith("sample-data/") || path.startsWith("hql/")) {
        path = Installation.resolve(path).toString();
      } else if (path.startsWith("scratch")) {
        path = scratch.resolveSibling(path).toString();
      }
      words.add(word.substring(0, value) + path);
    }
    return words;
  }

  private static void cat(Path folder, PrintWriter out) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!._]*")) {
      for (Path file : files) {
        Files.readAllLines(file, UTF_8).forEach(out::println);
      }
    }
  }
}
