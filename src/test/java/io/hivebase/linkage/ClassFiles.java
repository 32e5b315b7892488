package io.hivebase.linkage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/** The classes of the JDK and a list of jars, by internal name. None is loaded. */
final class ClassFiles implements AutoCloseable {
  private static final String SUFFIX = ".class";

  private final Map<Path, JarFile> jars = new LinkedHashMap<>();
  private final Map<String, JarFile> jarByClass = new HashMap<>();
  private final Map<String, Optional<ClassDeclaration>> declarations = new HashMap<>();
  private final Map<String, List<ClassDeclaration>> hierarchies = new HashMap<>();

  /** As on a class path, the first jar that has a class provides it. */
  ClassFiles(List<Path> classPath) throws IOException {
    for (Path path : classPath.stream().distinct().toList()) {
      JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
      jars.put(path, jar);
      listClasses(jar).forEach(name -> jarByClass.putIfAbsent(name, jar));
    }
  }

  /** Returns the classes of a jar that no earlier jar shadows. */
  List<String> listVisibleClasses(Path path) {
    JarFile jar = jars.get(path);
    return listClasses(jar).stream().filter(name -> jarByClass.get(name) == jar).toList();
  }

  private static List<String> listClasses(JarFile jar) {
    return jar.stream()
        .map(JarEntry::getName)
        .filter(name -> name.endsWith(SUFFIX) && !name.contains("-"))
        .map(name -> name.substring(0, name.length() - SUFFIX.length()))
        .toList();
  }

  Optional<ClassDeclaration> findDeclaration(String name) {
    return declarations.computeIfAbsent(name, _ -> parseClass(name).map(ClassDeclaration::of));
  }

  /** Returns the class and then those of its supertypes that exist, superclasses first. */
  List<ClassDeclaration> getHierarchy(ClassDeclaration type) {
    return hierarchies.computeIfAbsent(type.name(), _ -> listHierarchy(type));
  }

  private List<ClassDeclaration> listHierarchy(ClassDeclaration type) {
    List<ClassDeclaration> hierarchy = new ArrayList<>();
    for (var next = Optional.of(type);
        next.isPresent();
        next = next.get().superclass().flatMap(this::findDeclaration)) {
      hierarchy.add(next.get());
    }
    for (int i = 0; i < hierarchy.size(); i++) {
      for (String name : hierarchy.get(i).interfaces()) {
        if (hierarchy.stream().noneMatch(known -> known.name().equals(name))) {
          findDeclaration(name).ifPresent(hierarchy::add);
        }
      }
    }
    return hierarchy;
  }

  Optional<ClassModel> parseClass(String name) {
    try (InputStream in = openClass(name)) {
      return in == null ? Optional.empty() : Optional.of(ClassFile.of().parse(in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(name, e);
    }
  }

  private InputStream openClass(String name) throws IOException {
    InputStream jdkClass = ClassLoader.getPlatformClassLoader().getResourceAsStream(name + SUFFIX);
    JarFile jar = jarByClass.get(name);
    return jdkClass != null || jar == null
        ? jdkClass
        : jar.getInputStream(jar.getJarEntry(name + SUFFIX));
  }

  @Override
  public void close() throws IOException {
    for (JarFile jar : jars.values()) {
      jar.close();
    }
  }
}
