package io.hivebase.handler.ddl;

import io.hivebase.compat.SyntaxTree;
import io.hivebase.mapping.DropRule;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Makes {@code SET TBLPROPERTIES ('EXTERNAL'='TRUE')} protect a managed table's data on Hive 4, as
 * it does on Hive 3. Hive 4 has set that property already, with purge, so only the statement shows
 * the request.
 */
final class ExternalConversion {
  private ExternalConversion() {}

  static void apply(HiveTable old, HiveTable altered, HiveConf statementConf) {
    if (!old.tableProperties().containsKey(DropRule.TRANSLATED)
        || !Boolean.parseBoolean(altered.tableProperties().get("EXTERNAL"))) {
      return;
    }
    SyntaxTree statement = SyntaxTree.parseStatement(statementConf);
    if (statement.containsTableProperty("EXTERNAL")) {
      altered.tableProperties().remove(DropRule.TRANSLATED);
      if (!statement.containsTableProperty(DropRule.PURGE)) {
        altered.tableProperties().remove(DropRule.PURGE);
      }
    }
  }
}
