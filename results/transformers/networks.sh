#!/usr/bin/env bash
# Writes the two graphs of this study: 32 servers of 8 GPUs, with the links of topology=rails.
set -euo pipefail
cd "$(dirname "$0")"

link() { echo "$1,$2,500ns,400"; }
gpus() { echo "#nodes $1 at server$2 2880Gbps 25ns $3 400Gbps 500ns"; }

# A leaf serves two whole servers.
fat_tree() {
    for leaf in {0..15}; do
        for spine in {0..15}; do link "leaf$leaf" "spine$spine"; done
    done
    for server in {0..31}; do gpus 8 "$server" "leaf$((server / 2))"; done
}

# Eight groups of eight routers, each with half a server. Four links join any two groups.
dragonfly() {
    for group in {0..7}; do
        for from in {0..7}; do
            for ((to = from + 1; to < 8; to++)); do link "g${group}r$from" "g${group}r$to"; done
        done
        for ((other = group + 1; other < 8; other++)); do
            for copy in {0..3}; do
                link "g${group}r$(((other + 2 * copy) % 8))" "g${other}r$(((group + 2 * copy) % 8))"
            done
        done
    done
    for half in {0..63}; do gpus 4 "$((half / 2))" "g$((half / 8))r$((half % 8))"; done
}

for network in fat_tree dragonfly; do
    { echo source,target,latency,gbps && "$network"; } >"$network.edges"
done
