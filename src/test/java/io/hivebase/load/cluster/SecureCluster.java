package io.hivebase.load.cluster;

import io.hivebase.sandbox.EmbeddedHBase;
import io.hivebase.testing.Project;
import io.hivebase.testing.RawTables;
import io.hivebase.testing.SandboxSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.sql.DriverManager;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.access.AccessController;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.hbase.security.access.UserPermission;
import org.apache.hadoop.hbase.security.token.ClientTokenUtil;
import org.apache.hadoop.hbase.security.token.TokenProvider;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.client.KrbConfig;

/**
 * HDFS, HBase and HiveServer2 that require Kerberos, with the table {@code secure}. The user owner
 * has all rights on it, writer has WRITE alone, and stranger has none. The folder gets each user's
 * ticket cache, the owner's delegation tokens, krb5.conf and the JDBC URL. The users server, which
 * runs HiveServer2, and owner may impersonate the others.
 */
final class SecureCluster {
  static final String SERVER = "server/localhost@EXAMPLE.COM";
  static final int INPUT_FILE_COUNT = 8;

  private static final List<String> USERS = List.of("owner", "writer", "stranger");

  private SecureCluster() {}

  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    ServerProcess.serve(folder, () -> start(folder));
  }

  private static Configuration start(Path folder) throws Exception {
    MiniKdc kdc =
        new MiniKdc(MiniKdc.createConf(), Files.createDirectory(folder.resolve("kdc")).toFile());
    kdc.start();
    Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
    File keytab = folder.resolve("keytab").toFile();
    kdc.createPrincipal(
        keytab, "server/localhost", "HTTP/localhost", "owner", "writer", "stranger");
    KrbClient kinit = new KrbClient(new KrbConfig());
    kinit.setKdcHost(kdc.getHost());
    kinit.setKdcRealm(kdc.getRealm());
    kinit.setKdcTcpPort(kdc.getPort());
    kinit.setAllowUdp(false);
    kinit.init();
    for (String user : USERS) {
      kinit.storeTicket(
          kinit.requestTgt(user + "@EXAMPLE.COM", keytab),
          folder.resolve(user + ".ticket").toFile());
    }

    Configuration conf = settings(folder, keytab);
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab(SERVER, keytab.toString());
    startHdfs(conf, folder);
    EmbeddedHBase hbase = new EmbeddedHBase(conf, folder);
    ServerProcess.writeSites(folder, conf);
    hbase.start();
    String url = startHive(folder, keytab);

    createTable(conf);
    UserGroupInformation.loginUserFromKeytabAndReturnUGI("owner", keytab.toString())
        .doAs((PrivilegedExceptionAction<Credentials>) () -> tokens(conf, url))
        .writeTokenStorageFile(
            new org.apache.hadoop.fs.Path(folder.resolve("owner.tokens").toUri()), conf);
    return conf;
  }

  private static Configuration settings(Path folder, File keytab) {
    Configuration conf = SandboxSettings.in(folder);
    conf.set("hadoop.security.authentication", "kerberos");
    conf.set("hbase.security.authentication", "kerberos");
    conf.set("hbase.security.authorization", "true");
    for (String impersonator : List.of("server", "owner")) {
      conf.set("hadoop.proxyuser." + impersonator + ".hosts", "*");
      conf.set("hadoop.proxyuser." + impersonator + ".users", "*");
    }
    conf.set("yarn.resourcemanager.principal", SERVER);
    for (String role : List.of("master", "regionserver")) {
      conf.set("hbase." + role + ".kerberos.principal", SERVER);
      conf.set("hbase." + role + ".keytab.file", keytab.toString());
      conf.set("hbase.coprocessor." + role + ".classes", AccessController.class.getName());
    }
    for (String node : List.of("namenode", "datanode")) {
      conf.set("dfs." + node + ".kerberos.principal", SERVER);
      conf.set("dfs." + node + ".keytab.file", keytab.toString());
    }
    conf.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost@EXAMPLE.COM");
    conf.set("dfs.web.authentication.kerberos.keytab", keytab.toString());
    conf.set("dfs.block.access.token.enable", "true");
    conf.set("dfs.data.transfer.protection", "authentication");
    conf.set("ignore.secure.ports.for.testing", "true");
    conf.unset("hivebase.staging.dir");
    conf.setStrings(
        "hbase.coprocessor.region.classes",
        TokenProvider.class.getName(),
        AccessController.class.getName());
    return conf;
  }

  private static void startHdfs(Configuration conf, Path folder) throws Exception {
    FileSystem hdfs =
        new MiniDFSCluster.Builder(conf, folder.resolve("dfs").toFile()).build().getFileSystem();
    conf.set("fs.defaultFS", hdfs.getUri().toString());
    conf.set("hbase.rootdir", hdfs.getUri() + "/hbase");

    FileSystem.mkdirs(
        hdfs, new org.apache.hadoop.fs.Path("/shared"), new FsPermission((short) 01777));
    for (String user : USERS) {
      var home = new org.apache.hadoop.fs.Path("/user", user);
      hdfs.mkdirs(home);
      hdfs.setOwner(home, user, null);
      writePrivateInput(hdfs, new org.apache.hadoop.fs.Path(home, "input"), user);
    }
  }

  /** Writes one row per file, with the keys USER0, USER1 and so on. Only the user can read them. */
  private static void writePrivateInput(
      FileSystem hdfs, org.apache.hadoop.fs.Path directory, String user) throws IOException {
    FileSystem.mkdirs(hdfs, directory, new FsPermission((short) 0700));
    hdfs.setOwner(directory, user, null);
    for (int index = 0; index < INPUT_FILE_COUNT; index++) {
      try (var out = hdfs.create(new org.apache.hadoop.fs.Path(directory, index + ".tsv"))) {
        out.writeBytes(user + index + "\t" + index + "\n");
      }
    }
  }

  private static String startHive(Path folder, File keytab) throws Exception {
    Files.copy(Project.path("conf/sandbox/tez-site.xml"), folder.resolve("conf/tez-site.xml"));
    System.setProperty("hive.server2.authentication", "KERBEROS");
    System.setProperty("hive.server2.authentication.kerberos.principal", SERVER);
    System.setProperty("hive.server2.authentication.kerberos.keytab", keytab.toString());
    System.setProperty("hive.server2.enable.doAs", "true");

    System.setProperty("hive.metastore.warehouse.dir", "/shared");
    System.setProperty("hive.exec.stagingdir", "/shared/.hive-staging");
    System.setProperty("hive.user.install.directory", "/user");
    return ServerProcess.startHive(folder);
  }

  private static void createTable(Configuration conf) throws Exception {
    TableName table = TableName.valueOf("secure");
    try (Connection hbase = ConnectionFactory.createConnection(conf);
        Admin admin = hbase.getAdmin()) {
      new RawTables(hbase).create("secure", "f");
      while (!admin.tableExists(TableName.valueOf("hbase:acl"))) {
        Thread.sleep(100);
      }
      Permission.Builder rights = Permission.newBuilder(table);
      admin.grant(
          new UserPermission("writer", rights.withActions(Permission.Action.WRITE).build()), false);
      admin.grant(
          new UserPermission("owner", rights.withActions(Permission.Action.values()).build()),
          false);
    }
  }

  /** As Oozie's hbase and hive2 credentials leave them. */
  private static Credentials tokens(Configuration conf, String url) throws Exception {
    Credentials tokens = new Credentials();
    try (Connection hbase = ConnectionFactory.createConnection(conf);
        java.sql.Connection hive = DriverManager.getConnection(url + ";principal=" + SERVER)) {
      Token<?> forHBase = ClientTokenUtil.obtainToken(hbase);
      tokens.addToken(forHBase.getService(), forHBase);
      Token<?> forHive = new Token<>();
      forHive.decodeFromUrlString(((HiveConnection) hive).getDelegationToken("owner", SERVER));
      tokens.addToken(new Text("hive.server2.delegation.token"), forHive);
    }
    FileSystem.get(conf).addDelegationTokens(SERVER, tokens);
    return tokens;
  }
}
