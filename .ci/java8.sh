#!/usr/bin/env bash
# Runs the package's demo on the Java 8 in $1, which most Hive 3 clusters have.
set -euo pipefail

work=$(mktemp -d)
tar -xzf target/hivebase-dist.tar.gz -C "$work"
hivebase=$work/hivebase/bin/hivebase
export JAVA_HOME=$1 HIVEBASE_SANDBOX=$work/sandbox HIVEBASE_LOG=$work/hivebase.log
trap '"$hivebase" sandbox stop; rm -rf "$work"' EXIT

"$JAVA_HOME/bin/java" -version 2>&1 | grep '"1\.8\.'
"$hivebase" demo >"$work/demo.txt"
grep -x 3 "$HIVEBASE_SANDBOX/hive-version"
grep -x $'hello\tcf:col\t2' "$work/demo.txt"
grep -x $'2016-01-12_/index.html\tdata:access\t3500000000' "$work/demo.txt"
echo "The demo passed on Java 8."
