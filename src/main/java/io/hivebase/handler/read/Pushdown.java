package io.hivebase.handler.read;

import io.hivebase.compat.HiveMethods;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.HiveStoragePredicateHandler.DecomposedPredicate;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Takes a predicate from the compiler to the readers. */
public final class Pushdown {
  private Pushdown() {}

  /**
   * Pushes the parts that can narrow a scan, which EXPLAIN then shows as filterExpr. Hive keeps all
   * of the predicate: the scan gives a superset, and some plans never deliver what was pushed.
   */
  public static DecomposedPredicate decompose(RowSchema schema, ExprNodeDesc predicate) {
    ExprNodeDesc pushed =
        schema.hasKeyFactory()
            ? predicate.clone()
            : usefulPart(new Conditions(schema.mapping()), predicate);
    DecomposedPredicate decomposed = new DecomposedPredicate();
    decomposed.pushedPredicate = (ExprNodeGenericFuncDesc) pushed;
    decomposed.residualPredicate = (ExprNodeGenericFuncDesc) predicate;
    return decomposed;
  }

  private static @Nullable ExprNodeDesc usefulPart(Conditions conditions, ExprNodeDesc predicate) {
    boolean and = FunctionRegistry.isOpAnd(predicate);
    if (!and && !FunctionRegistry.isOpOr(predicate)) {
      return conditions.of(predicate).isAlways() ? null : predicate.clone();
    }
    List<ExprNodeDesc> parts = new ArrayList<>();
    for (ExprNodeDesc child : predicate.getChildren()) {
      ExprNodeDesc part = usefulPart(conditions, child);
      if (part != null) {
        parts.add(part);
      } else if (!and) {
        return null;
      }
    }
    return join(and ? new GenericUDFOPAnd() : new GenericUDFOPOr(), parts);
  }

  /** The pushed predicate, as a job that reads the table at that path has it. */
  static @Nullable ExprNodeDesc delivered(JobConf job, Path table) {
    // A MapReduce job has one predicate for all its table scans: none in Hive 3, and that of the
    // last scan in Hive 4. Its plan has them all.
    boolean mapReduce = !isFetch(job) && "mr".equals(job.get("hive.execution.engine"));
    MapWork work = mapReduce ? Utilities.getMapWork(job) : null;
    List<String> aliases = work == null ? null : HiveMethods.getPathToAliases(work).get(table);
    if (work == null || aliases == null) {
      String serialized = job.get(TableScanDesc.FILTER_EXPR_CONF_STR);
      return serialized == null ? null : SerializationUtilities.deserializeExpression(serialized);
    }
    if (readsSmallTable(work, table)) {
      return null;
    }
    List<ExprNodeDesc> predicates = new ArrayList<>();
    for (String alias : aliases) {
      Operator<?> scan = HiveMethods.getAliasToWork(work).get(alias);
      if (!(scan instanceof TableScanOperator)
          || ((TableScanOperator) scan).getConf().getFilterExpr() == null) {
        return null;
      }
      predicates.add(((TableScanOperator) scan).getConf().getFilterExpr());
    }
    return join(new GenericUDFOPOr(), predicates);
  }

  /** A task may read a map join's small side itself, and that scan has no alias at the path. */
  private static boolean readsSmallTable(MapWork work, Path table) {
    MapredLocalWork local = work.getMapRedLocalWork();
    return local != null
        && local.getAliasToFetchWork().values().stream()
            .anyMatch(fetch -> table.equals(fetch.getTblDir()));
  }

  /** Whether HiveServer2 reads the table itself, with no tasks. */
  static boolean isFetch(JobConf job) {
    return HiveConf.getVar(job, HiveConf.ConfVars.PLAN).isEmpty();
  }

  private static @Nullable ExprNodeDesc join(GenericUDF operator, List<ExprNodeDesc> parts) {
    if (parts.size() < 2) {
      return parts.isEmpty() ? null : parts.get(0);
    }
    return new ExprNodeGenericFuncDesc(TypeInfoFactory.booleanTypeInfo, operator, parts);
  }
}
