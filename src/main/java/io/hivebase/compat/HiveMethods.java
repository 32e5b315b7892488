package io.hivebase.compat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Calls the methods that have one name and different descriptors in Hive 3 and Hive 4. */
@SuppressWarnings("unchecked")
public final class HiveMethods {
  private HiveMethods() {}

  public static List<TypeInfo> getFieldTypes(StructTypeInfo struct) {
    return (List<TypeInfo>) invoke(struct, "getAllStructFieldTypeInfos");
  }

  public static Map<Path, List<String>> getPathToAliases(MapWork work) {
    return (Map<Path, List<String>>) invoke(work, "getPathToAliases");
  }

  public static Map<String, Operator<?>> getAliasToWork(MapWork work) {
    return (Map<String, Operator<?>>) invoke(work, "getAliasToWork");
  }

  public static void setAliasToWork(MapWork work, Map<String, Operator<?>> roots) {
    invoke(work, "setAliasToWork", new LinkedHashMap<>(roots));
  }

  /**
   * The configuration with which Hive runs the statement that it is compiling. Hive 3 gives it to a
   * storage handler. Hive 4 gives the session's, of which the statement has a copy.
   */
  public static Configuration getStatementConf(Configuration handlerConf) {
    SessionState session = SessionState.get();
    if (HiveVersion.isHive3() || session == null) {
      return handlerConf;
    }
    Object state = invoke(session, "getQueryState", handlerConf.get("hive.query.id", ""));
    return state == null ? handlerConf : ((QueryState) state).getConf();
  }

  /** Also initializes a SerDe that was built for Hive 3, whose method Hive 4 never calls. */
  public static void initialize(AbstractSerDe serDe, @Nullable Configuration conf, Properties table)
      throws SerDeException {
    try {
      serDe
          .getClass()
          .getMethod("initialize", Configuration.class, Properties.class)
          .invoke(serDe, conf, table);
    } catch (NoSuchMethodException builtForHive4) {
      serDe.initialize(conf, table, null);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SerDeException
          ? (SerDeException) e.getCause()
          : new SerDeException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new SerDeException(e);
    }
  }

  private static Object invoke(Object target, String name, Object... arguments) {
    try {
      for (Method method : target.getClass().getMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
          return method.invoke(target, arguments);
        }
      }
      throw new NoSuchMethodException(name);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot call " + target.getClass().getName() + "." + name, e);
    }
  }
}
