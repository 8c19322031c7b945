# shellcheck shell=bash
# The tools and tests of the Python package. It needs configure.sh.

venv=${build:?}/python/venv

# Ends with the package importable by $venv/bin/python, from the checkout and without compiling.
provide_python() {
    local requirements=${root:?}/python/requirements-dev.txt
    require_tools python3 flock:util-linux
    mkdir -p "$build/python"
    (
        flock 9 # The lint and the tests may start together.
        ! cmp -s "$requirements" "$venv/requirements.txt" || exit 0
        echo "Installing Python's tools into $venv" >&2
        rm -rf "$venv"
        python3 -m venv --without-pip "$venv"
        run_pip install --quiet --disable-pip-version-check --no-compile -r "$requirements"
        echo "$root/python" >"$(echo "$venv"/lib/python3*/site-packages)/anax.pth"
        cp "$requirements" "$venv/requirements.txt"
    ) 9>"$build/python/lock"
}

# pip runs straight from the wheel that Python carries. Debian packs that wheel separately.
run_pip() {
    local bundled wheel
    bundled=$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')/ensurepip/_bundled
    find_wheel() {
        find "$bundled" {"${packages:?}",}/usr/share/python-wheels -name 'pip-*.whl' 2>/dev/null || true
    }
    [[ $(find_wheel) ]] || { has_apt && provide_packages python3-pip-whl; } || die "pip is missing."
    read -r wheel <<<"$(find_wheel)"
    "$venv/bin/python" "$wheel/pip" "$@"
}

# lint_python FORMATS FILE ...
lint_python() {
    local formats=$1 status=0
    shift
    echo "ruff and mypy: $# files"
    if $formats; then
        "$venv/bin/ruff" check --quiet --fix-only "$@"
        "$venv/bin/ruff" format --quiet "$@" || status=1
    else
        "$venv/bin/ruff" format --quiet --diff "$@" || status=1
    fi
    "$venv/bin/ruff" check --quiet "$@" || status=1
    "$venv/bin/mypy" --no-error-summary || status=1
    return $status
}
