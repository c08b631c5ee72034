#!/usr/bin/env bash
# Writes addons/prowl/generated from proto/. With --check, it only fails if that is out of date.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../../scripts/lib.sh"

need_packages protobuf-compiler python3-protobuf

committed=clients/godot/addons/prowl/generated
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
protoc --proto_path=proto --plugin=protoc-gen-gdscript=clients/godot/protoc_gen_gdscript.py \
  --gdscript_out="$fresh" proto/prowl/v1/*.proto

if [[ ${1:-} == --check ]]; then
  diff --brief --exclude='*.uid' "$committed" "$fresh" ||
    die "$committed is out of date: run clients/godot/generate.sh"
else
  cp "$fresh"/* "$committed"
fi
