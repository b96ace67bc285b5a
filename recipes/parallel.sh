#!/bin/bash
# Counts in shards with GNU parallel, and prints the total.
#
#     recipes/parallel.sh N SHARDS FOLDER [OPTION OF PARALLEL...]
#     recipes/parallel.sh 24 64 run-24 --jobs 8 --bar
#
# A job that dies is retried, and resumes from its checkpoint in FOLDER. If the script itself is
# stopped, the same command carries on: a finished shard answers at once.
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[0-9]+$ || ! $2 =~ ^[0-9]+$ ]]; then
    echo "usage: $0 N SHARDS FOLDER [OPTION OF PARALLEL...]" >&2
    exit 2
fi
n=$1 shards=$2 folder=$3
shift 3
mkdir -p -- "$folder"
CDPATH='' cd -- "$folder"

# If a job fails every time, the merge names its shard and sets the exit status.
seq "$shards" | parallel --retries 3 --joblog jobs.log "$@" \
    queens count "$n" --shard "{}/$shards" --checkpoint "shard-{}.json" --threads 1 > results.jsonl || true
queens merge results.jsonl
