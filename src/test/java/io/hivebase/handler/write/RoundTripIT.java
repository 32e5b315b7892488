package io.hivebase.handler.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebase.mapping.ColumnType;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.TestSandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is inserted is what both handlers read. */
class RoundTripIT {
  private static final RawTables RAW = new RawTables(TestSandbox.shared().hbase());
  private static HandlerSession hive;

  @BeforeAll
  static void connect() throws SQLException {
    hive = HandlerSession.inNewDatabase();
  }

  @AfterAll
  static void close() throws SQLException {
    hive.close();
  }

  private static void createBoth(String name, String columns, String mapping) throws SQLException {
    hive.run(
        "CREATE TABLE %s (%s) OURS(%s)".formatted(name, columns, mapping),
        "CREATE EXTERNAL TABLE %s_stock (%s) STOCK(%s) TBLPROPERTIES ('hbase.table.name'='%s')"
            .formatted(name, columns, mapping, hive.hbaseName(name)));
  }

  @Test
  void generatedValuesOfEveryTypeAndStorage(@TempDir Path folder) throws Exception {
    StringJoiner columns = new StringJoiner(",").add("k:int");
    StringJoiner mapping = new StringJoiner(",").add(":key#b");
    StringJoiner select = new StringJoiner(",", "SELECT k,", " FROM ");
    List<String> all = new ArrayList<>(RandomValues.COLUMNS);
    all.add("timestamp with local time zone#s");
    for (int i = 0; i < all.size(); i++) {
      columns.add("c" + i + ":" + RandomValues.type(all.get(i)));
      mapping.add("f" + i % 3 + ":c" + i + RandomValues.storage(all.get(i)));
      select.add((all.get(i).matches("binary.*") ? "hex(c%d)" : "c%d").formatted(i));
    }
    writeRows(folder.resolve("rows"), "struct<" + columns + ">");
    String declared = columns.toString().replaceAll("\\b(k|c\\d+):", "$1 ");
    hive.run("CREATE EXTERNAL TABLE source (%s) LOCATION '%s'".formatted(declared, folder.toUri()));
    createBoth("typed", declared, mapping.toString());

    hive.run("INSERT INTO typed SELECT * FROM source");

    List<String> expected = hive.query(select + "source");
    assertThat(expected).hasSize(500);
    assertThat(hive.query(select + "typed")).isEqualTo(expected);
    assertThat(hive.query(select + "typed_stock")).isEqualTo(expected);
  }

  /** Row 0 is all NULLs, and a tenth of the other values are NULL. */
  private static void writeRows(Path file, String rowType) throws Exception {
    ColumnType type = ColumnType.parse(rowType);
    Properties table = new Properties();
    table.put("columns", String.join(",", type.fieldNames()));
    table.put(
        "columns.types", String.join(":", type.children().stream().map(t -> "" + t).toList()));
    LazySimpleSerDe text = new LazySimpleSerDe();
    text.initialize(new Configuration(false), table);
    ObjectInspector inspector =
        TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
            TypeInfoUtils.getTypeInfoFromTypeString(rowType));
    RandomValues values = new RandomValues(new Random(6));
    List<String> lines = new ArrayList<>();
    for (int key = 0; key < 500; key++) {
      List<Object> row = new ArrayList<>(List.of(key));
      for (ColumnType column : type.children().subList(1, type.children().size())) {
        row.add(key == 0 || values.random().nextInt(10) == 0 ? null : values.next(column));
      }
      lines.add(text.serialize(row, inspector).toString());
    }
    Files.write(file, lines);
  }

  @Test
  void keysAndFamilyMaps() throws Exception {
    createBoth("maps", "k decimal(5,2), m map<int,double>, v string", ":key,f:#b:b,g:v");
    hive.run(
        "INSERT INTO maps VALUES (1.50, map(1, 1D), 'a')",
        "INSERT INTO maps SELECT 1.5, map(7, 0.5D), 'b'");
    assertThat(hive.query("SELECT * FROM maps")).containsExactly("1.50\t{7:0.5}\tb");
    assertThat(hive.query("SELECT * FROM maps_stock")).containsExactly("1.50\t{7:0.5}\tb");
    assertThatThrownBy(() -> hive.run("INSERT INTO maps VALUES (2, map(1, 1D), '\\\\N')"))
        .hasMessageContainingAll("row 2", "column v (STRING)", "serialization.null.format");

    hive.run(
        "CREATE TABLE pairs (k struct<a:int,b:string>, s smallint) OURS(:key#b,f:s#b)",
        "INSERT INTO pairs SELECT named_struct('a', 1, 'b', '\\\\N'), 23630");
    assertThat(RAW.cells(hive.hbaseName("pairs")))
        .containsExactly("\\x00\\x00\\x00\\x01\\x5CN f:s=\\x5CN");
    assertThat(hive.query("SELECT k.a, k.b, s FROM pairs")).containsExactly("1\t\\N\t23630");
  }
}
