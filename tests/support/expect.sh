# shellcheck shell=bash
# What the tests that are scripts share. They run in a scratch folder.

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 said >&2
    exit 1
}

# exits STATUS COMMAND..., which leaves its output in ./said.
exits() {
    local status=0
    "${@:2}" &>said || status=$?
    ((status == $1)) || fail "exit status $status, not $1: ${*:2}"
}

# holds FILE TEXT...
holds() {
    local text
    for text in "${@:2}"; do
        grep -qF -e "$text" -- "$1" || fail "$1 lacks \"$text\": $(head -c 4000 -- "$1")"
    done
}

run_tests() {
    local test
    for test; do
        echo "$test (at $SECONDS s)"
        $test
    done
}
