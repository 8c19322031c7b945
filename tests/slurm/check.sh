#!/usr/bin/env bash
# anax submit against a real Slurm. Takes the program, and the program with an emulated GPU.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/slurm/cluster.sh
source "$root/tests/slurm/cluster.sh"
# shellcheck source=tests/support/expect.sh
source "$root/tests/support/expect.sh"
require_slurm "$0" "$@"

anax=$(realpath "$1") emulated=$(realpath "$2")
scratch=$(mktemp -d /tmp/anax-slurm.XXXXXX) # A socket's path must be short.
trap '(($? == 0)) || tail "$scratch"/{*/slurm,cluster}/*.log || true; stop_cluster; rm -rf "$scratch"' EXIT
cd "$scratch"
start_cluster "$scratch/cluster"

# As `exits`, and leaves the numbers of the jobs in $array and $merge.
submits() {
    exits "$@"
    array=$(sed -n 's/^array //p' said) merge=$(sed -n 's/^merge //p' said)
}

# job_has JOB SETTING...
job_has() {
    scontrol show job "$1" >shown
    holds shown "${@:2}"
}

matches_plain_run() {
    cmp plain/results.csv "./$1/results.csv" || fail "$1 differs from a plain run"
}

drain() {
    eventually queue_is_empty || fail "jobs stay in the queue: $(squeue)"
}

printf '%s\n' 'warmup = 200' 'cycles = 300' 'load = 0.2, 0.5, 0.9' \
    "[=a \`touch planted\` 'b' <ñ>]" 'routing = min, ugal' >sweep.ini
exits 0 "$anax" run sweep.ini --out plain --backend cpu

three_shards_equal_a_plain_run_whatever_the_paths() {
    local name=$'-=it\'s "año" `touch planted` $(touch planted) <%j%%a>; *\r\n#PBS -q none\nSCRIPT\n'
    mkdir -- "$name"
    cp "$anax" "./$name/anax"
    submits 0 "./$name/anax" submit sweep.ini --out "$name" --shards 3 --wait
    holds said ' complete'
    matches_plain_run "$name"
    ls -- "$name/slurm/$array"_{0,1,2}.log >/dev/null || fail "a log is missing"
    holds "$name/slurm/${merge}_merge.log" ' complete'

    submits 0 "$anax" submit sweep.ini --out 'back\slash \\ %j' --wait
    holds 'back\slash \\ %j/slurm/all.log' ' complete'
    [[ ! $(find . -name planted) ]] || fail "a name was run as a command"
}

options_reach_slurm_and_a_second_submission_is_refused() {
    SBATCH_WAIT=1 SBATCH_GPUS_PER_NODE=1 SBATCH_ERROR=elsewhere submits 0 "$emulated" submit \
        sweep.ini --out held --shards 3 --max-running 2 --partition other --account lab \
        --time 1:02:00 --cpus-per-task 2 --mem 100M --sbatch=--hold --sbatch='--comment=a b'
    local shared=(Partition=other Account=lab TimeLimit=01:02:00 MinMemoryNode=100M 'Comment=a b')
    job_has "$array" "${shared[@]}" ArrayTaskId=0-2%2 CPUs/Task=2 gpu:1 "StdErr=$PWD/held/slurm"
    job_has "$merge" "${shared[@]}" "Dependency=afterany:$array" CPUs/Task=1
    if grep gpu shown; then fail "the merge job asks for a GPU"; fi

    local jobs=("$array" "$merge")
    cp held/manifest.ini before
    SQUEUE_PARTITION=main submits 2 "$anax" submit h=3 --out held --fresh
    holds said "scancel ${jobs[*]}"
    cmp before held/manifest.ini || fail "a refused submission changed the sweep"
    scancel "${jobs[@]}"
    drain
}

resubmitting_runs_only_a_cancelled_task() {
    cp sweep.ini edited.ini
    submits 0 "$anax" submit edited.ini --out gap --shards 3 --time 7 --sbatch=--hold
    echo 'h = 3' >>edited.ini
    scancel "${array}_1"
    scontrol release "$array"
    drain
    holds "gap/slurm/${merge}_merge.log" incomplete '2 points are still to run'

    submits 0 "$anax" submit gap --wait
    holds said '2 of 6 points to run, in 1 of 3 shards'
    job_has "$array" 'ArrayTaskId=1 ' TimeLimit=00:07:00
    matches_plain_run gap
    [[ $(grep -c '^finished = 2$' gap/manifest.ini) == 3 ]] || fail "a point ran twice"

    submits 0 "$anax" submit gap --wait
    [[ ! $array ]] || fail "a finished campaign was submitted"
}

shards_compile_the_folders_copy_of_a_module() {
    local keys=("routing=min,./mine.h" "mine.threshold=1,2" warmup=0 cycles=300)
    "$anax" new routing mine >/dev/null
    export ANAX_VARIANTS=auto ANAX_CACHE_DIR=$PWD/cache
    submits 0 "$anax" submit "${keys[@]}" --out own --shards 2 --max-running 1 --sbatch=--hold
    mv mine.h kept.h
    scontrol release "$array"
    drain
    mv kept.h mine.h
    exits 0 "$anax" run "${keys[@]}" --out own_here --backend cpu
    cmp own/results.csv own_here/results.csv || fail "the shards ran something else"
    export ANAX_VARIANTS=builtin ANAX_CACHE_DIR=
}

has_a_finished_point() {
    "$anax" status "$1" 2>&1 | grep '^finished  *1$' >/dev/null
}

a_task_stopped_while_running_keeps_its_points() {
    submits 0 "$anax" submit cycles=1000,1e12 --out long --cpus-per-task 2
    eventually has_a_finished_point long || fail "the short point did not end"
    scancel "$array"
    drain
    holds "long/slurm/${array}_0.log" 'finished points are kept'
    holds "long/slurm/${merge}_merge.log" '1 point is still to run'
}

a_job_that_asks_for_a_gpu_never_uses_the_cpu() {
    ANAX_EMULATOR_DEVICES=0 submits 1 "$emulated" submit sweep.ini --out gpu --gres gpu:1 --wait
    holds said '6 points are still to run'
    holds "gpu/slurm/${array}_0.log" 'no GPU can be used'
    holds "gpu/slurm/${merge}_merge.log" incomplete

    submits 0 "$emulated" submit gpu --wait
    matches_plain_run gpu
    if grep '^hardware = CPU' gpu/manifest.ini; then fail "the CPU was used"; fi
}

jobs_keep_to_their_cores_and_off_the_gpu() {
    export OMP_NUM_THREADS=8 # As on a larger machine.
    submits 0 "$emulated" submit sweep.ini --out three --cpus-per-task 3
    SLURM_CPUS_PER_TASK=4 submits 0 "$emulated" submit sweep.ini --out one
    exits 0 sbatch --cpus-per-task=2 --wrap="$(printf %q "$anax") run --backend cpu --out two"
    unset OMP_NUM_THREADS
    drain
    holds one/manifest.ini 'hardware = CPU, 1 thread,'
    holds two/manifest.ini 'hardware = CPU, 2 threads,'
    holds three/manifest.ini 'hardware = CPU, 3 threads,'
}

jobs_keep_to_their_own_memory() {
    submits 1 "$anax" submit h=8 warmup=0 cycles=1 --out memory --mem 32M --wait
    holds "memory/slurm/${array}_0.log" 'has 28 MiB'
    SLURM_MEM_PER_NODE=32 submits 0 "$anax" submit memory --mem= --wait
}

a_refusal_leaves_nothing_queued() {
    submits 2 "$anax" submit sweep.ini --out refused --partition absent
    holds said 'invalid partition' 'not submitted'
    submits 2 "$anax" submit refused --sbatch=--hold --merge-sbatch=--partition=absent
    holds said 'merge job was not submitted' 'is cancelled'
    drain
}

# From within a job, as under scrontab.
studies_regenerate_through_slurm() {
    command -v gnuplot >/dev/null || return 0
    exits 0 sbatch --output=nightly.log --wrap="$(printf '%q ' "$root/scripts/regenerate" --quick \
        --slurm --shards=2 --time=5 --program="$anax" --out=nightly latency_throughput validation)"
    drain
    holds nightly.log 'latency_throughput: same' 'validation: same'
    holds nightly/validation/manifest.ini 'shard = 1/2'
}

run_tests three_shards_equal_a_plain_run_whatever_the_paths \
    options_reach_slurm_and_a_second_submission_is_refused \
    resubmitting_runs_only_a_cancelled_task a_task_stopped_while_running_keeps_its_points \
    a_job_that_asks_for_a_gpu_never_uses_the_cpu jobs_keep_to_their_cores_and_off_the_gpu \
    jobs_keep_to_their_own_memory a_refusal_leaves_nothing_queued studies_regenerate_through_slurm \
    shards_compile_the_folders_copy_of_a_module
