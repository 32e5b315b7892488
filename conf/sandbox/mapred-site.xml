<?xml version="1.0" encoding="UTF-8"?>
<!-- MapReduce in the sandbox: jobs run in the process that submits them. -->
<configuration>
  <!-- No YARN. -->
  <property><name>mapreduce.framework.name</name><value>local</value></property>
  <property><name>mapreduce.jobtracker.staging.root.dir</name><value>${hivebase.sandbox}/tmp/staging</value></property>

  <!-- Local jobs are short. -->
  <property><name>mapreduce.client.completion.pollinterval</name><value>50</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>50</value></property>
</configuration>
