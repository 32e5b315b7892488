package io.hivebase.load.cluster;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.DefaultCodec;

/** Fails the first map task's first attempt as it writes its output, after all its own work. */
public final class FailingCodec extends DefaultCodec {
  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor)
      throws IOException {
    if (getConf().get("mapreduce.task.attempt.id", "").endsWith("_m_000000_0")) {
      throw new IOException("This attempt fails on purpose.");
    }
    return super.createOutputStream(out, compressor);
  }
}
