<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs the workflow for each day, once that day's folder has a _SUCCESS file. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="daily-word-count"
                 frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="UTC">
  <controls>
    <!-- Every day replaces the same two tables. -->
    <concurrency>1</concurrency>
    <execution>FIFO</execution>
  </controls>
  <datasets>
    <dataset name="texts" frequency="${coord:days(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${inputRoot}/${YEAR}-${MONTH}-${DAY}</uri-template>
    </dataset>
    <dataset name="counts" frequency="${coord:days(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${outputRoot}/${YEAR}-${MONTH}-${DAY}</uri-template>
    </dataset>
  </datasets>
  <input-events>
    <data-in name="input" dataset="texts"><instance>${coord:current(0)}</instance></data-in>
  </input-events>
  <output-events>
    <data-out name="output" dataset="counts"><instance>${coord:current(0)}</instance></data-out>
  </output-events>
  <action>
    <workflow>
      <app-path>${application}</app-path>
      <configuration>
        <property><name>input</name><value>${coord:dataIn('input')}</value></property>
        <property><name>output</name><value>${coord:dataOut('output')}</value></property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
