package io.hivebase.load.commit;

import io.hivebase.load.Workers;
import io.hivebase.load.hfile.ChunkReader;
import io.hivebase.load.stage.Chunk;
import io.hivebase.load.stage.LoadPlan;
import io.hivebase.load.stage.Staging;
import io.hivebase.mapping.Base64Keys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellBuilderFactory;
import org.apache.hadoop.hbase.CellBuilderType;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.access.Permission.Action;

/** Writes a row under its key's other {@link Base64Keys encoding}, if the table stores it there. */
final class AlternateKeyWriter {
  private static final int BATCH_ROW_COUNT = 2000;

  private final TargetTable target;
  private final Staging staging;
  private final Base64Keys keys;

  private AlternateKeyWriter(TargetTable target, Staging staging) {
    this.target = target;
    this.staging = staging;
    keys = new Base64Keys(target.layout().mapping());
  }

  /** Sends the chunks that have such a row as Puts, and returns the other chunks. */
  static List<Chunk> deliver(
      TargetTable target, LoadPlan plan, Staging staging, Journal journal, List<Chunk> chunks)
      throws IOException {
    if (plan.layout().cells()
        || !Base64Keys.appliesTo(plan.layout().mapping())
        || !target.may(Action.READ)
        || target.isEmpty()) {
      return chunks;
    }
    AlternateKeyWriter writer = new AlternateKeyWriter(target, staging);
    new Workers(chunks.size())
        .run(
            plan.options().threads(),
            (index, worker) -> {
              Chunk chunk = chunks.get(index);
              if (writer.hasAlternateRow(chunk)) {
                PutRoute.send(target, staging.fs(), staging.root(), chunk, writer::redirect);
                journal.markDone(chunk);
              }
            });
    return journal.remaining(staging.root(), chunks);
  }

  private boolean hasAlternateRow(Chunk chunk) throws IOException {
    try (Table table = target.connection().getTable(target.name());
        ChunkReader cells =
            new ChunkReader(
                target.conf(), target.descriptor(), staging.fs(), staging.root(), chunk)) {
      List<Get> batch = new ArrayList<>();
      byte[] rowKey = new byte[0];
      for (Cell cell = cells.next(); cell != null; cell = cells.next()) {
        if (!CellUtil.matchingRows(cell, rowKey)) {
          rowKey = CellUtil.cloneRow(cell);
          byte[] alternate = keys.findAlternate(rowKey);
          if (alternate != null) {
            batch.add(new Get(alternate));
          }
        }
        if (batch.size() == BATCH_ROW_COUNT) {
          if (anyExists(table, batch)) {
            return true;
          }
          batch.clear();
        }
      }
      return anyExists(table, batch);
    }
  }

  private static boolean anyExists(Table table, List<Get> gets) throws IOException {
    for (boolean exists : table.exists(gets)) {
      if (exists) {
        return true;
      }
    }
    return false;
  }

  /** A row that is stored under both encodings is written to both, so that they agree. */
  private List<Put> redirect(Table table, List<Put> puts) throws IOException {
    List<Put> result = new ArrayList<>();
    List<Put> candidates = new ArrayList<>();
    List<Get> gets = new ArrayList<>();
    for (Put put : puts) {
      byte[] alternate = keys.findAlternate(put.getRow());
      if (alternate == null) {
        result.add(put);
      } else {
        candidates.add(put);
        gets.add(new Get(put.getRow()));
        gets.add(new Get(alternate));
      }
    }
    boolean[] exists = table.exists(gets);
    for (int index = 0; index < candidates.size(); index++) {
      boolean alternateExists = exists[2 * index + 1];
      if (alternateExists) {
        result.add(copyToRow(candidates.get(index), gets.get(2 * index + 1).getRow()));
      }
      if (!alternateExists || exists[2 * index]) {
        result.add(candidates.get(index));
      }
    }
    return result;
  }

  private static Put copyToRow(Put put, byte[] rowKey) throws IOException {
    Put copy = new Put(rowKey);
    for (List<Cell> family : put.getFamilyCellMap().values()) {
      for (Cell cell : family) {
        copy.add(
            CellBuilderFactory.create(CellBuilderType.SHALLOW_COPY)
                .setRow(rowKey)
                .setFamily(CellUtil.cloneFamily(cell))
                .setQualifier(CellUtil.cloneQualifier(cell))
                .setTimestamp(cell.getTimestamp())
                .setType(cell.getType())
                .setValue(CellUtil.cloneValue(cell))
                .build());
      }
    }
    return copy;
  }
}
