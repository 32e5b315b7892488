<?xml version="1.0" encoding="UTF-8"?>
<!-- HBase in the sandbox. The start adds ZooKeeper's port to its copy. -->
<configuration>
  <!-- Folders. -->
  <property><name>hbase.rootdir</name><value>file://${hivebase.sandbox}/hbase</value></property>
  <property><name>hivebase.staging.dir</name><value>${hivebase.sandbox}/staging</value></property>
  <property><name>hbase.tmp.dir</name><value>${hivebase.sandbox}/tmp/hbase</value></property>
  <property><name>hbase.fs.tmp.dir</name><value>${hivebase.sandbox}/tmp/hbase-staging</value></property>

  <!-- Free ports on loopback, and no web pages. -->
  <property><name>hbase.zookeeper.quorum</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.hostname</name><value>localhost</value></property>
  <property><name>hbase.unsafe.regionserver.hostname</name><value>localhost</value></property>
  <property><name>hbase.master.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.regionserver.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.port</name><value>0</value></property>
  <property><name>hbase.regionserver.port</name><value>0</value></property>
  <property><name>hbase.master.info.port</name><value>-1</value></property>
  <property><name>hbase.regionserver.info.port</name><value>-1</value></property>

  <!-- A write-ahead log on the local file system. -->
  <property><name>hbase.unsafe.stream.capability.enforce</name><value>false</value></property>
  <property><name>hbase.wal.provider</name><value>filesystem</value></property>

  <!-- One region server: wait for no other. -->
  <property><name>hbase.master.wait.on.regionservers.mintostart</name><value>1</value></property>
  <property><name>hbase.master.wait.on.regionservers.maxtostart</name><value>1</value></property>
  <property><name>hbase.master.wait.on.regionservers.interval</name><value>100</value></property>
  <property><name>hbase.regionserver.msginterval</name><value>300</value></property>
  <property><name>hbase.procedure.remote.dispatcher.delay.msec</name><value>10</value></property>
  <property><name>hbase.assignment.dispatch.wait.msec</name><value>10</value></property>

  <!-- The heap is shared with Hive. -->
  <property><name>hfile.block.cache.size</name><value>0.15</value></property>
  <property><name>hbase.regionserver.global.memstore.size</name><value>0.2</value></property>

  <!-- A laptop that sleeps must not cost the servers their ZooKeeper sessions. -->
  <property><name>zookeeper.session.timeout</name><value>604800000</value></property>
  <property><name>hbase.zookeeper.property.maxSessionTimeout</name><value>604800000</value></property>
</configuration>
