package io.hivebase.linkage;

import io.hivebase.linkage.Mismatch.Kind;
import java.lang.classfile.Annotation;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.InterfaceMethodRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the references that the JVM would fail to resolve, without running any of them. */
final class LinkageChecker {
  private static final Set<String> SIGNATURE_POLYMORPHIC =
      Set.of("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle");

  private final ClassFiles classFiles;
  private final ClassDeclaration source;
  private final Set<Mismatch> mismatches = new LinkedHashSet<>();

  private LinkageChecker(ClassFiles classFiles, ClassDeclaration source) {
    this.classFiles = classFiles;
    this.source = source;
  }

  static List<Mismatch> findMismatches(ClassFiles classFiles, Collection<String> classNames) {
    List<Mismatch> mismatches = new ArrayList<>();
    for (String name : classNames) {
      var checker = new LinkageChecker(classFiles, classFiles.findDeclaration(name).orElseThrow());
      ClassModel model = classFiles.parseClass(name).orElseThrow();
      checker.checkReferences(model);
      checker.checkDeclarations(model);
      checker.checkInheritance();
      mismatches.addAll(checker.mismatches);
    }
    return mismatches;
  }

  private void checkReferences(ClassModel model) {
    Map<MemberRefEntry, Boolean> isStaticByMember = new HashMap<>();
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof ClassEntry type) {
        checkClass(type.asSymbol(), Kind.MISSING_CLASS);
      } else if (entry instanceof MethodHandleEntry handle) {
        isStaticByMember.put(
            handle.reference(),
            handle.kind() == MethodHandleInfo.REF_invokeStatic
                || handle.kind() == MethodHandleInfo.REF_getStatic);
      }
    }
    for (MethodModel method : model.methods()) {
      for (CodeElement element : method.code().map(code -> code.elementList()).orElse(List.of())) {
        if (element instanceof InvokeInstruction call) {
          isStaticByMember.put(call.method(), call.opcode() == Opcode.INVOKESTATIC);
        } else if (element instanceof FieldInstruction access) {
          isStaticByMember.put(
              access.field(),
              access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.PUTSTATIC);
        }
      }
    }
    isStaticByMember.forEach(this::checkMember);
  }

  /** Reflection, as by Hive and Kryo, loads the types of all fields and method signatures. */
  private void checkDeclarations(ClassModel model) {
    checkAnnotations(model);
    for (var field : model.fields()) {
      checkAnnotations(field);
      checkClass(field.fieldTypeSymbol(), Kind.MISSING_CLASS);
    }
    for (MethodModel method : model.methods()) {
      checkAnnotations(method);
      checkClass(method.methodTypeSymbol().returnType(), Kind.MISSING_CLASS);
      for (ClassDesc parameter : method.methodTypeSymbol().parameterList()) {
        checkClass(parameter, Kind.MISSING_CLASS);
      }
    }
  }

  /** The JVM silently drops an annotation whose type is missing. */
  private void checkAnnotations(AttributedElement element) {
    for (Annotation annotation : getAnnotations(element)) {
      checkClass(annotation.classSymbol(), Kind.MISSING_ANNOTATION);
    }
  }

  static List<Annotation> getAnnotations(AttributedElement element) {
    return element
        .findAttribute(Attributes.runtimeVisibleAnnotations())
        .map(attribute -> attribute.annotations())
        .orElse(List.of());
  }

  private void checkClass(ClassDesc type, Kind kindIfMissing) {
    if (type.isArray()) {
      checkClass(type.componentType(), kindIfMissing);
    } else if (!type.isPrimitive() && classFiles.findDeclaration(getName(type)).isEmpty()) {
      addMismatch(kindIfMissing, getName(type));
    }
  }

  static String getName(ClassDesc type) {
    String descriptor = type.descriptorString();
    return descriptor.substring(1, descriptor.length() - 1);
  }

  private void checkMember(MemberRefEntry reference, boolean expectsStatic) {
    String ownerName = reference.owner().asInternalName();
    // A missing owner is already reported. An array's members are those of Object.
    ClassDeclaration owner = classFiles.findDeclaration(ownerName).orElse(null);
    if (owner == null || SIGNATURE_POLYMORPHIC.contains(ownerName)) {
      return;
    }
    String member = reference.name() + ":" + reference.type();
    Optional<ClassDeclaration> declarer =
        owner.members().containsKey(member)
            ? Optional.of(owner)
            : classFiles.getHierarchy(owner).stream()
                .filter(type -> !member.startsWith("<init>") && type.members().containsKey(member))
                .findFirst();
    if (declarer.isEmpty()) {
      addMismatch(Kind.MISSING_MEMBER, ownerName + "." + member);
      return;
    }
    int flags = declarer.get().members().get(member);
    boolean ownerKindMatches =
        reference instanceof FieldRefEntry
            || owner.isInterface() == reference instanceof InterfaceMethodRefEntry;
    if (!ownerKindMatches
        || Modifier.isStatic(flags) != expectsStatic
        || !isAccessible(owner, owner.flags())
        || !isAccessible(declarer.get(), flags)) {
      addMismatch(Kind.INCOMPATIBLE, ownerName + "." + member);
    }
  }

  private boolean isAccessible(ClassDeclaration declarer, int flags) {
    if (Modifier.isPublic(flags)) {
      return true;
    } else if (Modifier.isPrivate(flags)) {
      return declarer.name().split("\\$")[0].equals(source.name().split("\\$")[0]);
    }
    return declarer.getPackageName().equals(source.getPackageName())
        || (Modifier.isProtected(flags)
            && classFiles.getHierarchy(source).stream()
                .anyMatch(type -> type.name().equals(declarer.name())));
  }

  private void checkInheritance() {
    List<ClassDeclaration> hierarchy = classFiles.getHierarchy(source);
    for (ClassDeclaration type : hierarchy.subList(1, hierarchy.size())) {
      boolean isDirectInterface = source.interfaces().contains(type.name());
      boolean isSuperclass = source.superclass().equals(Optional.of(type.name()));
      if (Modifier.isFinal(type.flags())
          || (type.isInterface() ? isSuperclass : isDirectInterface)) {
        addMismatch(Kind.INCOMPATIBLE, type.name());
      }
      type.members()
          .forEach((member, flags) -> {
            if (Modifier.isAbstract(flags)) {
              checkImplemented(hierarchy, type, member);
            } else if (Modifier.isFinal(flags) && isOverridden(type, member, flags)) {
              addMismatch(Kind.INCOMPATIBLE, type.name() + "." + member);
            }
          });
    }
  }

  private boolean isOverridden(ClassDeclaration declarer, String member, int flags) {
    return source.members().containsKey(member)
        && member.contains("(")
        && !Modifier.isStatic(flags)
        && !Modifier.isPrivate(flags)
        && isAccessible(declarer, flags);
  }

  /** The nearest superclass that declares the method decides. Otherwise a default method must. */
  private void checkImplemented(
      List<ClassDeclaration> hierarchy, ClassDeclaration declarer, String method) {
    if (Modifier.isAbstract(source.flags())) {
      return;
    }
    for (ClassDeclaration type : hierarchy) {
      Integer flags = type.members().get(method);
      if (flags != null && !Modifier.isAbstract(flags) && !Modifier.isStatic(flags)) {
        return;
      } else if (flags != null && !type.isInterface()) {
        break;
      }
    }
    addMismatch(Kind.UNIMPLEMENTED_METHOD, declarer.name() + "." + method);
  }

  private void addMismatch(Kind kind, String target) {
    mismatches.add(new Mismatch(source.name(), kind, target));
  }
}
