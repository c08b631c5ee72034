#!/usr/bin/env bash
# Measures what it costs Godot to follow 2,000 moving NPCs. See crowd_bench.gd.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../../../scripts/lib.sh"
# shellcheck source=tests/clients/example_server.sh
source tests/clients/example_server.sh
# shellcheck source=tests/clients/godot/godot.sh
source tests/clients/godot/godot.sh

need_godot
copy_project "$scratch/project"
import_project "$scratch/project"
XDG_DATA_HOME=$scratch timeout 300 "$godot" --headless --path "$scratch/project" \
  --script tests/crowd_bench.gd
