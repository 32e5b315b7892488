#!/usr/bin/env bash
# Runs a smoke test of target/hivebase.jar on the server and client of each supported HBase release.
# It needs the jars and test classes of `mvn package`. Arguments replace the choice of JUnit tests.
set -euo pipefail
cd "$(dirname "$0")/.."

home=$PWD
work=$home/target/hbase-versions
tests=("$@")
(($#)) || tests=(--select-class io.hivebase.handler.read.HBaseVersionSmoke)
rm -rf "$work"
mkdir -p "$work"

mvn -B -q -Dquick dependency:build-classpath -DexcludeGroupIds=org.apache.hbase \
  -Dmdep.outputFile="$work/libraries"

# run_smoke_test HBASE_VERSION HBASE_MAPREDUCE_VERSION
run_smoke_test() {
  local directory=$work/$1
  mkdir "$directory"
  mvn -B -q -f src/build/hbase/pom.xml dependency:build-classpath \
    -Dhbase.version="$1" -Dhbase.mapreduce.version="$2" -Dmdep.outputFile="$directory/libraries"
  (
    cd "$directory"
    CLASSPATH=$home/target/hivebase.jar:$home/target/test-classes:$(<libraries):$(<../libraries) \
      timeout 600 "${JAVA_HOME:+$JAVA_HOME/bin/}java" \
      "@$home/conf/java17.options" "@$home/conf/java24.options" \
      "-javaagent:$home/target/hivebase-sandbox.jar" -Xmx2g -XX:TieredStopAtLevel=1 \
      -Dhivebase.home="$home" -Dhivebase.expected.hbase.version="$1" \
      org.junit.platform.console.ConsoleLauncher execute --disable-banner --disable-ansi-colors \
      --fail-if-no-tests "${tests[@]}" >test.log 2>&1
  ) || {
    tail -n 100 "$directory/test.log" >&2
    echo "The smoke test failed on HBase $1. The whole log is $directory/test.log." >&2
    return 1
  }
  echo "The smoke test passed on HBase $1."
}

run_smoke_test 2.4.18 2.4.18
run_smoke_test 2.5.13-hadoop3 2.5.13-hadoop3
# hbase-mapreduce 2.6.4-hadoop3 is not available.
run_smoke_test 2.6.4-hadoop3 2.6.4
