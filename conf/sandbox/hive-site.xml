<?xml version="1.0" encoding="UTF-8"?>
<!-- Hive in the sandbox. -->
<configuration>
  <!-- A Derby metastore in the same process. -->
  <property><name>javax.jdo.option.ConnectionURL</name><value>jdbc:derby:${hivebase.sandbox}/metastore;create=true</value></property>
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0</value></property>
  <property><name>hive.server2.materializedviews.registry.impl</name><value>DUMMY</value></property>

  <!-- Folders. -->
  <property><name>hive.metastore.warehouse.dir</name><value>${hivebase.sandbox}/warehouse</value></property>
  <property><name>hive.exec.scratchdir</name><value>${hivebase.sandbox}/tmp/hive</value></property>
  <property><name>hive.exec.local.scratchdir</name><value>${hivebase.sandbox}/tmp/hive-local</value></property>
  <property><name>hive.downloaded.resources.dir</name><value>${hivebase.sandbox}/tmp/resources/${hive.session.id}</value></property>
  <property><name>hive.querylog.location</name><value>${hivebase.sandbox}/tmp/history</value></property>
  <property><name>hive.user.install.directory</name><value>${hivebase.sandbox}/tmp/install</value></property>

  <!-- One user, on loopback, with no web page. -->
  <property><name>hive.server2.thrift.bind.host</name><value>127.0.0.1</value></property>
  <property><name>hive.server2.webui.port</name><value>0</value></property>
  <property><name>hive.server2.enable.doAs</name><value>false</value></property>
  <property><name>hive.server2.logging.operation.enabled</name><value>false</value></property>
  <property><name>hive.server2.in.place.progress</name><value>false</value></property>

  <!-- Tez by default. Without a container size its split generation fails. -->
  <property><name>hive.execution.engine</name><value>tez</value></property>
  <property><name>hive.rpc.query.plan</name><value>true</value></property>
  <property><name>hive.tez.container.size</name><value>2048</value></property>

  <!-- MapReduce in this process: there is no hadoop command to start a child with. -->
  <property><name>hive.exec.submit.local.task.via.child</name><value>false</value></property>
  <property><name>mapreduce.local.map.tasks.maximum</name><value>1</value></property>
  <property><name>hive.exec.counters.pull.interval</name><value>50</value></property>

  <!-- Results of earlier queries would hide changes made outside Hive. -->
  <property><name>hive.query.results.cache.enabled</name><value>false</value></property>

  <!-- Local Tez runs each session as a new user, whose cached file system would keep its jars. -->
  <property><name>fs.file.impl.disable.cache</name><value>true</value></property>
</configuration>
