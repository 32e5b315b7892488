package io.hivebase.linkage;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ConstantDesc;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What other classes link against.
 *
 * @param members the access flags of each field and method, by {@code name:descriptor}
 * @param constants the values that javac inlines, by field name
 */
record ClassDeclaration(
    String name,
    int flags,
    Optional<String> superclass,
    List<String> interfaces,
    Map<String, Integer> members,
    Map<String, ConstantDesc> constants) {

  static ClassDeclaration of(ClassModel model) {
    Map<String, Integer> members = new HashMap<>();
    Map<String, ConstantDesc> constants = new HashMap<>();
    for (FieldModel field : model.fields()) {
      String name = field.fieldName().stringValue();
      members.put(name + ":" + field.fieldType(), field.flags().flagsMask());
      if (!Modifier.isPrivate(field.flags().flagsMask())) {
        field
            .findAttribute(Attributes.constantValue())
            .ifPresent(value -> constants.put(name, value.constant().constantValue()));
      }
    }
    for (MethodModel method : model.methods()) {
      members.put(method.methodName() + ":" + method.methodType(), method.flags().flagsMask());
    }
    return new ClassDeclaration(
        model.thisClass().asInternalName(),
        model.flags().flagsMask(),
        model.superclass().map(ClassEntry::asInternalName),
        model.interfaces().stream().map(ClassEntry::asInternalName).toList(),
        members,
        constants);
  }

  boolean isInterface() {
    return Modifier.isInterface(flags);
  }

  String getPackageName() {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }
}
