"""Loads a day's texts into HBase, counts their words, and exports the counts.

The workers need hivebase on their PATH, and HIVEBASE_URL, HADOOP_CONF_DIR and
HBASE_CONF_DIR in their environment. A day's folder holds lines of id, tab, text.
Every task is safe to retry: core.default_task_retries says how often.
"""

import json
import subprocess
from datetime import UTC, datetime, timedelta

from airflow.sdk import DAG, get_current_context, task

TEXTS = "daily:texts"
COUNTS = "daily:counts"


def hivebase(*arguments: str) -> str:
    """Runs it with no shell, so that values stay text. Any exit but 0 raises."""
    done = subprocess.run(
        ["hivebase", *arguments], capture_output=True, text=True, check=False
    )
    print(done.stderr, done.stdout)
    done.check_returncode()
    return done.stdout


def run_script(script: str, **variables: str) -> None:
    hivebase("run", script, *(f"--var={k}={v}" for k, v in variables.items()))


def folder_of_day(parameter: str) -> str:
    context = get_current_context()
    return f"{context['params'][parameter]}/{context['ds']}"


@task
def load() -> dict[str, object]:
    """Returns the row counts, for XCom."""
    summary = hivebase(
        "load",
        folder_of_day("input"),
        f"--hbase-table={TEXTS}",
        "--columns=HBASE_ROW_KEY,d:text",
        "--format=text",
        "--create",
        "--replace",
        "--json",
    )
    return dict(json.loads(summary))


@task
def count() -> None:
    run_script(
        "hql/jobs/count-hbase-words.hql",
        source=TEXTS,
        family="d",
        result=COUNTS,
        column="d:n",
        options="split=unicode",
    )


@task
def export() -> None:
    run_script(
        "hql/jobs/export-cells.hql",
        source=COUNTS,
        family="d",
        qualifiers="n",
        output=folder_of_day("output"),
    )


with DAG(
    "daily_word_count",
    schedule="@daily",
    start_date=datetime(2026, 1, 1, tzinfo=UTC),
    catchup=False,
    # Every day replaces the same two tables.
    max_active_runs=1,
    params={"input": "hdfs:///data/texts", "output": "hdfs:///data/word-counts"},
    default_args={"retry_delay": timedelta(minutes=5)},
):
    load() >> count() >> export()
