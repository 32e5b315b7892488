package io.hivebase.load.stage;

import io.hivebase.HivebaseException;
import io.hivebase.load.LoadOptions;
import io.hivebase.load.OnDuplicate;
import io.hivebase.load.WriteMode;
import io.hivebase.load.row.RowLayout;
import io.hivebase.mapping.TableMapping;
import java.util.List;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.exceptions.DeserializationException;

/** All that the client settles about a load before its work, for the tasks and the commit. */
public final class LoadPlan {
  private final RowLayout layout;
  private final LoadOptions options;
  private final TableDescriptor table;
  private final List<byte[]> regionStarts;
  private final boolean omitsMarkers;

  public LoadPlan(
      RowLayout layout,
      LoadOptions options,
      TableDescriptor table,
      List<byte[]> regionStarts,
      boolean omitsMarkers) {
    this.layout = layout;
    this.options = options;
    this.table = table;
    this.regionStarts = regionStarts;
    this.omitsMarkers = omitsMarkers;
  }

  /** The plan as saved. Options that concern only the client have their defaults. */
  public static LoadPlan read(Fields in) {
    LoadOptions options =
        new LoadOptions()
            .cells(in.flag("cells"))
            .timestamp(in.number("timestamp"))
            .onDuplicate(OnDuplicate.valueOf(in.text("onDuplicate")))
            .maxRejects(in.number("maxRejects"))
            .replace(in.flag("replace"))
            .snapshot(in.flag("snapshot"))
            .dryRun(in.flag("dryRun"))
            .write(WriteMode.valueOf(in.text("write")));
    try {
      return new LoadPlan(
          new RowLayout(TableMapping.of(in.under("mapping").toMap()), options.cells()),
          options,
          TableDescriptorBuilder.parseFrom(in.bytes("table")),
          in.keys("regions"),
          in.flag("tableWasEmpty"));
    } catch (DeserializationException e) {
      throw new HivebaseException("The staged load's table settings are damaged. Load again.", e);
    }
  }

  public void write(Fields out) {
    out.put("cells", options.cells())
        .put("timestamp", options.timestamp())
        .put("onDuplicate", options.onDuplicate())
        .put("maxRejects", options.maxRejects())
        .put("replace", options.replace())
        .put("snapshot", options.snapshot())
        .put("dryRun", options.dryRun())
        .put("write", options.write())
        .putBytes("table", TableDescriptorBuilder.toByteArray(table))
        .putKeys("regions", regionStarts)
        .put("tableWasEmpty", omitsMarkers);
    layout.mapping().properties().forEach(out.under("mapping")::put);
  }

  public RowLayout layout() {
    return layout;
  }

  public LoadOptions options() {
    return options;
  }

  public TableDescriptor table() {
    return table;
  }

  public ColumnFamilyDescriptor family(int number) {
    return table.getColumnFamily(layout.family(number));
  }

  public List<byte[]> regionStarts() {
    return regionStarts;
  }

  /** Whether NULLs clear nothing, which needs a table that had no row at the start. */
  public boolean omitsMarkers() {
    return omitsMarkers;
  }

  /** Whether the cells that a row has already can matter. A replace sweeps them at its commit. */
  public boolean looksUpRows() {
    return !omitsMarkers && !options.replace() && !layout.cells();
  }
}
