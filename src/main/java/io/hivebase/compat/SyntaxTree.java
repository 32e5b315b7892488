package io.hivebase.compat;

import io.hivebase.HivebaseException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseUtils;

/**
 * A node of a parsed statement. Its kind is the name of a token, since the values of HiveParser's
 * constants differ between releases and javac would inline them.
 */
public final class SyntaxTree {
  private final ASTNode node;

  private SyntaxTree(ASTNode node) {
    this.node = node;
  }

  /** Parses the statement that {@code conf} belongs to. */
  public static SyntaxTree parseStatement(HiveConf conf) {
    try {
      return new SyntaxTree(ParseUtils.parse(conf.getQueryString(), new Context(conf)));
    } catch (Exception e) {
      throw new HivebaseException("Cannot parse the running statement: " + e, e);
    }
  }

  /** Whether this is one of these tokens, such as TOK_QUERY. */
  public boolean isToken(String... names) {
    try {
      for (String name : names) {
        if (HiveParser.class.getField(name).getInt(null) == node.getType()) {
          return true;
        }
      }
      return false;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Hive's parser lacks a token: " + e.getMessage(), e);
    }
  }

  /** Whether this node or a descendant is that token. */
  public boolean containsToken(String name) {
    return isToken(name) || getChildren().stream().anyMatch(child -> child.containsToken(name));
  }

  /** Whether the statement names this table property, in any letter case. */
  public boolean containsTableProperty(String name) {
    if (isToken("TOK_TABLEPROPERTY")) {
      return BaseSemanticAnalyzer.unescapeSQLString(node.getChild(0).getText())
          .equalsIgnoreCase(name);
    }
    return getChildren().stream().anyMatch(child -> child.containsTableProperty(name));
  }

  public String getText() {
    return node.getText();
  }

  public List<SyntaxTree> getChildren() {
    List<SyntaxTree> children = new ArrayList<>();
    for (int i = 0; i < node.getChildCount(); i++) {
      children.add(new SyntaxTree((ASTNode) node.getChild(i)));
    }
    return children;
  }
}
