package io.hivebase.linkage;

import io.hivebase.linkage.Mismatch.Kind;
import java.io.IOException;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.ConstantDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The library constants whose values javac copied into a set of classes. A class file does not name
 * them, so a use is a constant of a referenced or imported class whose name is in the source code.
 */
final class InlinedConstants {
  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile("(?s)/\\*.*?\\*/|//[^\n]*|\"(?:[^\"\\\\]++|\\\\.)*+\"|'\\\\?.'");
  private static final Pattern IMPORT = Pattern.compile("import (?:static )?([a-z0-9.]+[A-Z]\\w*)");
  private static final Pattern IDENTIFIER = Pattern.compile("\\w+");

  private record Use(String source, String owner, String field, ConstantDesc value) {}

  private final Set<Use> uses = new LinkedHashSet<>();

  /** {@code compileClassPath} has the classes and the libraries that they were compiled against. */
  InlinedConstants(ClassFiles compileClassPath, Collection<String> classNames, Path sourceDirectory)
      throws IOException {
    for (String name : classNames) {
      String outerName = name.split("\\$")[0];
      String text = Files.readString(sourceDirectory.resolve(outerName + ".java"));
      String code = COMMENT_OR_LITERAL.matcher(text).replaceAll(" ");
      Set<String> owners = new HashSet<>();
      IMPORT.matcher(code).results().forEach(match -> owners.add(match.group(1).replace('.', '/')));
      for (PoolEntry entry : compileClassPath.parseClass(name).orElseThrow().constantPool()) {
        if (entry instanceof ClassEntry type) {
          owners.add(type.asInternalName());
        }
      }
      Set<String> identifiers =
          IDENTIFIER.matcher(code).results().map(MatchResult::group).collect(Collectors.toSet());
      owners.stream()
          .flatMap(owner -> compileClassPath.findDeclaration(owner).stream())
          .flatMap(owner -> compileClassPath.getHierarchy(owner).stream())
          .forEach(owner -> addUses(outerName, owner, identifiers));
    }
  }

  private void addUses(String source, ClassDeclaration owner, Set<String> identifiers) {
    owner
        .constants()
        .forEach((field, value) -> {
          if (identifiers.contains(field)) {
            uses.add(new Use(source, owner.name(), field, value));
          }
        });
  }

  /** Returns the uses whose constant is missing from {@code classPath}, or has another value. */
  List<Mismatch> findMismatches(ClassFiles classPath) {
    return uses.stream()
        .filter(use -> !use.value().equals(findValue(classPath, use)))
        .map(use ->
            new Mismatch(
                use.source(),
                Kind.CHANGED_CONSTANT,
                "%s.%s: %s became %s"
                    .formatted(use.owner(), use.field(), use.value(), findValue(classPath, use))))
        .toList();
  }

  private static ConstantDesc findValue(ClassFiles classPath, Use use) {
    return classPath.findDeclaration(use.owner()).stream()
        .flatMap(owner -> classPath.getHierarchy(owner).stream())
        .filter(type -> type.constants().containsKey(use.field()))
        .map(type -> type.constants().get(use.field()))
        .findFirst()
        .orElse(null);
  }
}
