#!/usr/bin/env bash
# The BookSim part of bench/peer.sh, which passes it BINARY FILE [key=value ...] and sets ANAX.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

[[ -f ${2:-} ]] || die "give a file of BookSim's after its binary"
binary=$1 file=$2 repeats=3 keys=()
for word in "${@:3}"; do
    if [[ $word =~ ^repeats=([1-9][0-9]?)$ ]]; then
        repeats=${BASH_REMATCH[1]}
    elif [[ $word == variants=* ]]; then
        ANAX_VARIANTS=${word#*=}
        [[ $ANAX_VARIANTS =~ ^(builtin|compile)$ ]] || die "variants takes builtin or compile"
    else
        keys+=("$word")
    fi
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export ANAX_CACHE_DIR=$scratch/cache
"$ANAX" convert "$file" "${keys[@]}" >"$scratch/ini" || die "Anax cannot run this file"
warmup=$(sed -n 's/^warmup = \([0-9]*\)$/\1/p' "$scratch/ini")
[[ $warmup ]] || die "only a run with warmup_periods can be compared"

# BookSim's exit status says nothing, and it reports once in each period.
time_booksim() {
    local start=$EPOCHREALTIME
    "$binary" "$file" "${keys[@]}" >"$scratch/log" 2>&1 || true
    awk -v seconds="$(seconds_since "$start")" '
        /^Warmed up/ { warm_periods = periods }
        /^Accepted flit rate average *=/ && !ended { periods++; load = $0; sub(/.*= */, "", load) }
        /^(Draining|Too many sample|Average latency for class|====== Overall)/ { ended = 1 }
        END { if (!warm_periods || periods == warm_periods) exit 1; print seconds, load, periods / warm_periods }
    ' "$scratch/log" || die "BookSim ended before it measured anything: $(tail -n 2 "$scratch/log")"
}

time_anax() {
    local start=$EPOCHREALTIME load
    load=$("$ANAX" run --backend cpu --threads 1 --columns accepted_load "$file" "${keys[@]}" \
        "cycles=$1" 2>"$scratch/log") || die "$(cat "$scratch/log")"
    echo "$(seconds_since "$start") ${load##*$'\n'}"
}

# A run that cannot compile goes on with a built-in variant, whose time would be mislabelled.
compile_variant() {
    time_anax "$1" >/dev/null
    ! grep 'using built-in variants' "$scratch/log" >&2 || die "Anax compiled no variant"
}

seconds_since() {
    awk -v start="$1" -v now="$EPOCHREALTIME" 'BEGIN { print now - start }'
}

median() {
    sort -g "$scratch/$1" | sed -n "$(((repeats + 1) / 2))p" | cut -d ' ' -f 1,2
}

for ((repeat = 0; repeat < repeats; repeat++)); do
    time_booksim >>"$scratch/peer_runs"
    cycles=$(awk -v warmup="$warmup" 'END { printf "%.0f", warmup * ($3 - 1) }' "$scratch/peer_runs")
    [[ $repeat != 0 || $ANAX_VARIANTS == builtin ]] || compile_variant "$cycles"
    time_anax "$cycles" >>"$scratch/anax_runs"
done
echo peer,cycles,peer_seconds,peer_accepted_load,anax_seconds,anax_accepted_load,ratio
awk -v cycles=$((warmup + cycles)) '{
    printf "booksim,%d,%.3f,%.4f,%.3f,%.4f,%.1f\n", cycles, $1, $2, $3, $4, $1 / $3
    exit ($4 > 1.12 * $2 || $4 < 0.88 * $2)
}' <<<"$(median peer_runs) $(median anax_runs)" || die "the two accepted different loads"
