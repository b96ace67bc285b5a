#!/bin/bash
# Counts one shard in each task of a Slurm job array.
#
#     sbatch --array=1-64 --cpus-per-task=16 --time=4:00:00 recipes/slurm.sh N SHARDS FOLDER [OPTION OF COUNT...]
#     queens merge FOLDER/shard-*.json
#
# Every node must see FOLDER and have `queens` on its PATH. A task that is requeued, for whatever
# reason, resumes from its checkpoint. One that nears its time limit saves and requeues itself.
#
#SBATCH --job-name=queens
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=queens-%A-%a.log
#SBATCH --signal=B:USR1@120
set -euo pipefail

if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "usage: sbatch --array=1-SHARDS slurm.sh N SHARDS FOLDER [OPTION OF COUNT...]" >&2
    exit 2
fi
# SHARDS is not taken from the array's size, so that a few tasks can be submitted again.
n=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID
shift 3
mkdir -p -- "$folder"

# In the background, because the shell runs a trap only between commands or during `wait`.
queens count "$n" --shard "$shard/$shards" --checkpoint="$folder/shard-$shard.json" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" --progress 10m "$@" &
count=$!

# The shell waits for the last save, since Slurm may kill what a script leaves behind.
stop() {
    kill -TERM "$count" 2> /dev/null || true
    wait "$count" || true
}
trap 'stop; exit 143' TERM
trap 'stop; scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"; exit' USR1
wait "$count"
