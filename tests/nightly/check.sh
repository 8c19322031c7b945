#!/usr/bin/env bash
# scripts/regenerate, in a copy of the source tree. Takes the program.
set -euo pipefail

anax=$(realpath "$1")
root=$(cd "$(dirname "$0")/../.." && pwd)
if ! command -v gnuplot >/dev/null; then
    echo "gnuplot is not installed"
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# shellcheck source=tests/support/expect.sh
source "$root/tests/support/expect.sh"
mkdir "$scratch/a copy"
cd "$scratch/a copy"
cp -r "$root"/{results,scripts} .
export ANAX_BUILD_DIR=$scratch/build
regenerate=(scripts/regenerate --backend=cpu)

the_committed_quick_results_are_reproduced() {
    exits 0 "${regenerate[@]}" --quick --program="$anax"
    holds said 'latency_throughput: same' 'validation: same'
    holds "$ANAX_BUILD_DIR/regenerate-quick/validation/figures/booksim_h3.svg" BookSim '</svg>'
    diff -r "$root/results" results || fail "results/ was changed without --accept"
}

a_new_study_is_found_accepted_and_then_guarded() {
    mv results all_results
    local name="it's \`año\` <1>"
    local study=results/$name regenerate=("${regenerate[@]}" --program="$anax")
    mkdir -p "$study/quick"
    printf '%s\n' 'warmup = 100' 'cycles = 400' 'load = 0.2, 0.4' 'interval = 100' \
        >"$study/experiment.ini"
    printf '%s\n' routing min valiant >"$study/points.csv"
    exits 2 "${regenerate[@]}" --quick
    holds said overrides.txt
    exits 2 "${regenerate[@]}" absent
    exits 2 "${regenerate[@]}" --out=results

    exits 1 "${regenerate[@]}"
    holds said "$name: NEW"
    exits 0 "${regenerate[@]}" --accept
    holds "$study/figures/latency_mean.svg" valiant
    [[ -f $study/timeseries.csv && ! -e $study/journal ]] || fail "$study holds: $(ls "$study")"
    exits 0 "${regenerate[@]}" "$study/"

    printf '\xEF\xBB\xBF# Smaller.\r\n\r\nCycles = 200 # Half.\r\nload = 0.1, 0.3' \
        >"$study/quick/overrides.txt"
    exits 0 "${regenerate[@]}" --quick --accept
    holds "$study/quick/results.csv" ,0.3,all, ,100,,200,
    holds "$study/results.csv" ,0.4,all, ,100,,400,

    cp "$study/results.csv" before
    sed -i 's/0.2, 0.4/0.2, 0.5/' "$study/experiment.ini"
    exits 1 "${regenerate[@]}"
    holds said "$name: CHANGED" '2 same, 0 changed, 2 missing, 2 added'

    # Neither failure may pass on what the last run left behind.
    echo 'plot "absent.csv"' >"$study/broken.gp"
    exits 1 "${regenerate[@]}" --accept
    holds said "$name: FAILED to draw"
    echo 'h = 0' >>"$study/experiment.ini"
    exits 1 "${regenerate[@]}" --accept
    holds said "$name: FAILED to run"
    cmp before "$study/results.csv" || fail "a failed study was accepted"
    rm -r results
    mv all_results results
}

run_tests the_committed_quick_results_are_reproduced a_new_study_is_found_accepted_and_then_guarded
