# shellcheck shell=bash
# A private Slurm of one node, on loopback, for the length of one test. The node claims 4 cores and
# a GPU whatever the machine has.

PATH=$PATH:/usr/sbin
daemons=()

skip() {
    echo "Slurm cannot be tested here: $*"
    [[ ${ANAX_REQUIRE_SLURM:-} ]] && exit 1
    exit 77
}

# The limit only keeps a broken test from hanging.
eventually() {
    local deadline=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.1
    done
}

queue_is_empty() {
    [[ ! $(squeue --noheader --all) ]]
}

node_is_idle_or_daemon_died() {
    [[ $(sinfo --noheader --format=%T 2>/dev/null | sort -u) == idle ]] || ! daemons_live
}

daemons_live() {
    local daemon
    for daemon in "${daemons[@]}"; do
        kill -0 "$daemon" 2>/dev/null || return 1
    done
}

# Below the range that the kernel hands out.
unused_port() {
    local port=$((20000 + RANDOM % 10000))
    if grep -qs ":$(printf %04X $port) " /proc/net/tcp{,6}; then unused_port; else echo $port; fi
}

# The daemons listen on the address of the machine's name. Where that is not loopback, the test
# starts again under a name of its own. Takes the test's command line.
require_slurm() {
    local tool
    for tool in munged mungekey slurmctld slurmd sbatch; do
        command -v $tool >/dev/null || skip "$tool is not installed"
    done
    read -r address _ < <(getent ahostsv4 "$(uname -n)") || true
    [[ $address != 127.* ]] || return 0
    if [[ $(uname -n) == localhost ]] || ! unshare --uts true; then
        skip "this machine's name does not lead to loopback"
    fi
    # shellcheck disable=SC2016
    exec unshare --uts sh -c 'hostname localhost && exec "$0" "$@"' "$@"
}

start_cluster() {
    local folder=$1 node user
    node=$(uname -n) user=$(id -un)
    mkdir -p "$folder"/{state,spool}
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SINFO_@}"
    export SLURM_CONF=$folder/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=anax
SlurmctldHost=${node%%.*}($address)
SlurmctldPort=$(unused_port)
SlurmdPort=$(unused_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=node NodeAddr=$address CPUs=4 RealMemory=1000 Gres=gpu:1
PartitionName=main Nodes=node Default=YES
PartitionName=other Nodes=node
END
    echo 'Name=gpu File=/dev/null' >"$folder/gres.conf"
    # No control group is used, but the plugin for version 2 would insist on systemd.
    echo 'CgroupPlugin=cgroup/v1' >"$folder/cgroup.conf"

    mungekey --create --keyfile="$folder/munge.key"
    munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
        --pid-file="$folder/munged.pid" --seed-file="$folder/munge.seed" &>"$folder/munged.log" &
    daemons+=($!)
    eventually test -S "$folder/munge.socket" || skip "$(cat "$folder/munged.log")"
    slurmctld -D &>"$folder/slurmctld.log" &
    daemons+=($!)
    slurmd -D -N node &>"$folder/slurmd.log" &
    daemons+=($!)
    if ! eventually node_is_idle_or_daemon_died || ! daemons_live; then
        skip "the daemons did not start: $(tail "$folder"/*.log)"
    fi
}

stop_cluster() {
    ((${#daemons[@]})) || return 0
    if ((${#daemons[@]} == 3)) && daemons_live && scancel --user="$(id -un)"; then
        eventually queue_is_empty || true
    fi
    local index
    for ((index = ${#daemons[@]} - 1; index >= 0; index--)); do
        kill "${daemons[index]}" 2>/dev/null || true
        wait "${daemons[index]}" || true
    done
}
