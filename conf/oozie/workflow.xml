<?xml version="1.0" encoding="UTF-8"?>
<!-- Loads a day's texts into HBase, counts their words, and exports the counts.
     Every action is safe to retry. docs/cluster.md says how to deploy it. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="daily-word-count">
  <parameters>
    <property><name>jdbcUrl</name></property>
    <property><name>hivePrincipal</name></property>
    <property><name>jar</name><description>hivebase.jar, where HiveServer2 can read it</description></property>
    <property><name>input</name><description>The day's folder: lines of id, tab, text</description></property>
    <property><name>output</name><description>The day's folder for the counts</description></property>
    <property><name>texts</name><value>daily:texts</value></property>
    <property><name>counts</name><value>daily:counts</value></property>
    <property><name>minimumRows</name><value>1</value></property>
  </parameters>

  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
    <job-xml>hbase-site.xml</job-xml>
  </global>

  <credentials>
    <credential name="hbase" type="hbase"/>
    <credential name="hive2" type="hive2">
      <property><name>hive2.jdbc.url</name><value>${jdbcUrl}</value></property>
      <property><name>hive2.server.principal</name><value>${hivePrincipal}</value></property>
    </credential>
  </credentials>

  <start to="load"/>

  <action name="load" cred="hbase" retry-max="2" retry-interval="5">
    <java>
      <main-class>io.hivebase.cli.Main</main-class>
      <arg>load</arg>
      <arg>${input}</arg>
      <arg>--hbase-table=${texts}</arg>
      <arg>--columns=HBASE_ROW_KEY,d:text</arg>
      <arg>--format=text</arg>
      <arg>--create</arg>
      <arg>--replace</arg>
      <capture-output/>
    </java>
    <ok to="enough-rows"/>
    <error to="failed"/>
  </action>

  <decision name="enough-rows">
    <switch>
      <case to="count">${wf:actionData('load')['loaded'] + 0 ge minimumRows + 0}</case>
      <default to="too-few-rows"/>
    </switch>
  </decision>

  <action name="count" cred="hive2" retry-max="2" retry-interval="5">
    <hive2 xmlns="uri:oozie:hive2-action:1.0">
      <jdbc-url>${jdbcUrl}</jdbc-url>
      <script>hql/jobs/count-hbase-words.hql</script>
      <param>jar=${jar}</param>
      <param>source=${texts}</param>
      <param>family=d</param>
      <param>result=${counts}</param>
      <param>column=d:n</param>
      <param>options=split=unicode</param>
    </hive2>
    <ok to="export"/>
    <error to="failed"/>
  </action>

  <action name="export" cred="hive2" retry-max="2" retry-interval="5">
    <hive2 xmlns="uri:oozie:hive2-action:1.0">
      <jdbc-url>${jdbcUrl}</jdbc-url>
      <script>hql/jobs/export-cells.hql</script>
      <param>jar=${jar}</param>
      <param>source=${counts}</param>
      <param>family=d</param>
      <param>qualifiers=n</param>
      <param>start_row=</param>
      <param>output=${output}</param>
    </hive2>
    <ok to="done"/>
    <error to="failed"/>
  </action>

  <kill name="too-few-rows">
    <message>Only ${wf:actionData('load')['loaded']} rows were loaded from ${input}.</message>
  </kill>
  <kill name="failed">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="done"/>
</workflow-app>
