<?xml version="1.0" encoding="UTF-8"?>
<!-- Hadoop in the sandbox. Each start copies this folder, and fills in hivebase.sandbox. -->
<configuration>
  <!-- Everything stays in the sandbox's folder. -->
  <property><name>fs.defaultFS</name><value>file:///</value></property>
  <property><name>hadoop.tmp.dir</name><value>${hivebase.sandbox}/tmp/hadoop</value></property>

  <!-- Hadoop's default is 4 KB. -->
  <property><name>io.file.buffer.size</name><value>65536</value></property>
</configuration>
