package io.hivebase.handler.read;

import io.hivebase.handler.range.Condition;
import io.hivebase.handler.range.Values.Comparison;
import io.hivebase.mapping.TableMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualNS;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;

/** Translates Hive's predicates. What it does not know for certain becomes ALWAYS. */
final class Conditions {
  private static final Map<Class<?>, Comparison> COMPARISONS = new HashMap<>();

  static {
    COMPARISONS.put(GenericUDFOPEqual.class, Comparison.EQUAL);
    COMPARISONS.put(GenericUDFOPLessThan.class, Comparison.LESS);
    COMPARISONS.put(GenericUDFOPEqualOrLessThan.class, Comparison.AT_MOST);
    COMPARISONS.put(GenericUDFOPGreaterThan.class, Comparison.GREATER);
    COMPARISONS.put(GenericUDFOPEqualOrGreaterThan.class, Comparison.AT_LEAST);
  }

  private final TableMapping mapping;

  Conditions(TableMapping mapping) {
    this.mapping = mapping;
  }

  Condition of(ExprNodeDesc predicate) {
    return of(predicate, true);
  }

  /** What holds of the rows for which the predicate has that outcome. NULL is neither outcome. */
  private Condition of(ExprNodeDesc predicate, boolean outcome) {
    if (!(predicate instanceof ExprNodeGenericFuncDesc)) {
      return Condition.ALWAYS;
    }
    GenericUDF function = ((ExprNodeGenericFuncDesc) predicate).getGenericUDF();
    Class<?> kind = function.getClass();
    List<ExprNodeDesc> args = predicate.getChildren();
    Comparison comparison = COMPARISONS.get(kind);
    if (comparison != null) {
      return compare(args.get(0), comparison, args.get(1), outcome);
    } else if (kind == GenericUDFOPAnd.class || kind == GenericUDFOPOr.class) {
      List<Condition> parts = new ArrayList<>();
      args.forEach(arg -> parts.add(of(arg, outcome)));
      return join((kind == GenericUDFOPAnd.class) == outcome, parts);
    } else if (kind == GenericUDFOPNot.class) {
      return of(args.get(0), !outcome);
    } else if (kind == GenericUDFOPNotEqual.class) {
      return compare(args.get(0), Comparison.EQUAL, args.get(1), !outcome);
    } else if (kind == GenericUDFOPEqualNS.class && outcome) {
      return compare(args.get(0), Comparison.EQUAL, args.get(1), true);
    } else if (kind == (outcome ? GenericUDFOPNotNull.class : GenericUDFOPNull.class)) {
      return notNull(args.get(0));
    } else if (kind == GenericUDFBetween.class) {
      return between(args, outcome);
    } else if (kind == GenericUDFIn.class) {
      return outcome ? in(args.get(0), args.subList(1, args.size())) : notNull(args.get(0));
    } else if (function instanceof GenericUDFBridge
        && UDFLike.class.getName().equals(((GenericUDFBridge) function).getUdfClassName())) {
      return outcome ? like(args.get(0), args.get(1)) : notNull(args.get(0));
    }
    return Condition.ALWAYS;
  }

  private Condition compare(
      ExprNodeDesc left, Comparison comparison, ExprNodeDesc right, boolean outcome) {
    Operand operand = Operand.of(mapping, left);
    boolean mirrored = operand == null;
    if (mirrored) {
      operand = Operand.of(mapping, right);
    }
    Constant constant = Constant.of(mirrored ? left : right);
    if (operand == null || constant == null || constant.isNull()) {
      return Condition.ALWAYS;
    }
    Comparison facing = mirrored ? comparison.mirrored() : comparison;
    List<Constant> constants = Collections.singletonList(constant);
    if (outcome) {
      return operand.compared(facing, constants);
    }
    return facing == Comparison.EQUAL
        ? operand.notNull()
        : operand.compared(facing.negated(), constants);
  }

  /** The first argument says whether this is NOT BETWEEN. */
  private Condition between(List<ExprNodeDesc> args, boolean outcome) {
    Constant inverted = Constant.of(args.get(0));
    if (inverted == null) {
      return Condition.ALWAYS;
    }
    boolean inside = outcome != Boolean.TRUE.equals(inverted.value());
    return join(
        inside,
        Arrays.asList(
            compare(args.get(1), Comparison.AT_LEAST, args.get(2), inside),
            compare(args.get(1), Comparison.AT_MOST, args.get(3), inside)));
  }

  private Condition in(ExprNodeDesc left, List<ExprNodeDesc> list) {
    List<Constant> constants = new ArrayList<>();
    for (ExprNodeDesc item : list) {
      Constant constant = Constant.of(item);
      if (constant == null) {
        return Condition.ALWAYS;
      } else if (!constant.isNull()) {
        constants.add(constant);
      }
    }
    if (left instanceof ExprNodeGenericFuncDesc
        && ((ExprNodeGenericFuncDesc) left).getGenericUDF() instanceof GenericUDFStruct) {
      return tuples(left.getChildren(), constants);
    }
    Operand operand = Operand.of(mapping, left);
    return operand == null ? Condition.ALWAYS : operand.compared(Comparison.EQUAL, constants);
  }

  /** {@code (a, b) IN ((1, 2), ...)}, which Hive also makes out of a long OR of ANDs. */
  private Condition tuples(List<ExprNodeDesc> columns, List<Constant> tuples) {
    List<Condition> options = new ArrayList<>();
    for (Constant tuple : tuples) {
      List<Condition> fields = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        Operand operand = Operand.of(mapping, columns.get(i));
        Constant field = tuple.field(i);
        // Inside a struct, Hive holds NULL equal to NULL.
        if (operand != null && !field.isNull()) {
          fields.add(operand.compared(Comparison.EQUAL, Collections.singletonList(field)));
        }
      }
      options.add(Condition.all(fields));
    }
    return Condition.any(options);
  }

  private Condition like(ExprNodeDesc left, ExprNodeDesc pattern) {
    Operand operand = Operand.of(mapping, left);
    Constant constant = Constant.of(pattern);
    if (operand == null || constant == null || !(constant.value() instanceof String)) {
      return notNull(left);
    }
    return operand.startingWith(((String) constant.value()).split("[%_\\\\]", -1)[0]);
  }

  private Condition notNull(ExprNodeDesc expression) {
    Operand operand = Operand.of(mapping, expression);
    return operand == null ? Condition.ALWAYS : operand.notNull();
  }

  private static Condition join(boolean all, List<Condition> parts) {
    return all ? Condition.all(parts) : Condition.any(parts);
  }
}
