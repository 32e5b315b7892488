#!/usr/bin/env bash
# Runs the shipped DAG with the Airflow installed in $1, against a sandbox of Hive $2.
set -euo pipefail

work=$(mktemp -d)
export PATH=$1/bin:$PWD/bin:$PATH HIVEBASE_SANDBOX=$work/sandbox HIVEBASE_LOG=$work/hivebase.log
export AIRFLOW_HOME=$work/airflow AIRFLOW__CORE__DAGS_FOLDER=$PWD/conf/airflow
export AIRFLOW__CORE__LOAD_EXAMPLES=false PYTHONDONTWRITEBYTECODE=1
trap 'hivebase sandbox stop; rm -rf "$work"' EXIT

fail() {
  tail -n 60 "$work/log"
  echo "Airflow: $*" >&2
  exit 1
}

run_day() {
  airflow dags test daily_word_count 2026-01-05 \
    --conf "{\"input\": \"$work/in\", \"output\": \"$work/out\"}" >"$work/log" 2>&1
}

mkdir -p "$work/in/2026-01-05"
printf '1\tHi, hi there.\n2\tThere!\n3\thi\n' >"$work/in/2026-01-05/texts.tsv"
airflow db migrate >"$work/log" 2>&1 || fail "cannot make its database"

# Named as a cluster, so that no task starts the sandbox by itself.
HIVEBASE_URL=$(hivebase sandbox start --hive "$2")
export HIVEBASE_URL HADOOP_CONF_DIR=$HIVEBASE_SANDBOX/conf HBASE_CONF_DIR=$HIVEBASE_SANDBOX/conf

for attempt in first second; do
  run_day || fail "the $attempt run failed"
  [[ $(hivebase scan daily:counts) == $'hi\td:n\t3\nthere\td:n\t2' ]] ||
    fail "wrong counts after the $attempt run"
  [[ $(sort "$work"/out/2026-01-05/cells/*) == $'hi\td\tn\t3\nthere\td\tn\t2' ]] ||
    fail "wrong export after the $attempt run"
done

# HBase stays up, so the load passes and the count is the task that fails.
if HIVEBASE_URL=jdbc:hive2://127.0.0.1:1/default run_day; then
  fail "the run passed with HiveServer2 down"
fi
grep -q 'Cannot connect to HiveServer2' "$work/log" || fail "the failure did not name its cause"
echo "The DAG passed on Hive $2."
