#!/usr/bin/env bash
# Usage: keep_ptxas_report.sh REPORT COMMAND...
# Runs nvcc, and puts what ptxas says of the kernels' resources in a file, and not on the terminal.
report=$1
shift
status=0
"$@" --resource-usage 2>"$report" || status=$?
grep -v -e '^ptxas info' -e 'bytes stack frame' "$report" >&2
exit $status
