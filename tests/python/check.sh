#!/usr/bin/env bash
# Usage: tests/python/check.sh [PYTEST ARGUMENTS]
#
# Tests python/anax with the library and the program that are in the build folder.
set -euo pipefail
# shellcheck source=scripts/lib/configure.sh
source "$(dirname "$0")/../../scripts/lib/configure.sh"
# shellcheck source=scripts/lib/python.sh
source "$root/scripts/lib/python.sh"

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
    echo "Skipped: the package needs Python 3.10 or later."
    exit 77
fi
provide_python
cd "$root"
export ANAX_LIBRARY=$build/libanax.so PATH=$build:$PATH
export PYTHONPYCACHEPREFIX=$build/python/bytecode MPLCONFIGDIR=$build/python/matplotlib
exec "$venv/bin/python" -m pytest --quiet "$@"
