<?xml version="1.0" encoding="UTF-8"?>
<!-- Tez in the sandbox. -->
<configuration>
  <!-- Tasks are threads of HiveServer2, and open no socket. -->
  <property><name>tez.local.mode</name><value>true</value></property>
  <property><name>tez.local.mode.without.network</name><value>true</value></property>
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>
  <property><name>tez.am.inline.task.execution.max-tasks</name><value>2</value></property>
  <!-- Tez counts one task slot here, and would give any input below 1 GB to one task. -->
  <property><name>tez.grouping.split-waves</name><value>2</value></property>

  <!-- A local failure would only repeat. -->
  <property><name>tez.am.task.max.failed.attempts</name><value>1</value></property>
  <property><name>tez.dag.recovery.enabled</name><value>false</value></property>
  <property><name>tez.am.node-blacklisting.enabled</name><value>false</value></property>

  <!-- Local queries are short. -->
  <property><name>tez.task.get-task.sleep.interval-ms.max</name><value>10</value></property>
  <property><name>tez.task.am.heartbeat.interval-ms.max</name><value>10</value></property>
  <property><name>tez.dag.status.pollinterval-ms</name><value>20</value></property>
  <property><name>tez.am.sleep.time.before.exit.millis</name><value>0</value></property>

  <!-- All tasks of all connections share one heap. -->
  <property><name>tez.runtime.io.sort.mb</name><value>64</value></property>
  <property><name>tez.runtime.unordered.output.buffer.size-mb</name><value>32</value></property>
  <property><name>tez.runtime.shuffle.fetch.buffer.percent</name><value>0.1</value></property>
  <property><name>tez.runtime.pipelined.sorter.lazy-allocate.memory</name><value>true</value></property>
</configuration>
