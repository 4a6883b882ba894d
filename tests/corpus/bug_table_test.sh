#!/usr/bin/env bash
# If this fails, replace docs/bugs.md by what corpus/bug_table.sh prints.
set -euo pipefail
corpus/bug_table.sh | diff docs/bugs.md -
