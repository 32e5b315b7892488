package io.hivebase.sandbox;

import java.lang.reflect.Field;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.Service;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.server.HiveServer2;

/** HiveServer2 with a Derby metastore, as threads of this JVM. */
final class EmbeddedHive {
  static final String HOST = "127.0.0.1";

  private EmbeddedHive() {}

  /** Returns when the server listens on {@code port}. */
  static HiveServer2 start(int port) throws ReflectiveOperationException {
    HiveConf settings = new HiveConf();
    settings.setIntVar(HiveConf.ConfVars.HIVE_SERVER2_THRIFT_PORT, port);
    HiveServer2 server = new HiveServer2();
    server.init(settings);
    for (Service service : server.getServices()) {
      if (!Agent.IS_HIVE_4 && service instanceof ThriftCLIService) {
        // Hive 3.1.3 never sets this field, and so listens on every interface.
        Field host = ThriftCLIService.class.getDeclaredField("hiveHost");
        host.setAccessible(true);
        host.set(service, HOST);
      }
    }
    server.start();
    return server;
  }
}
