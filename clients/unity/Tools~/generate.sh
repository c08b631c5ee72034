#!/usr/bin/env bash
# Writes the package's generated files: the C# for proto/, and a .meta file for each asset.
# With --check, it changes nothing, and fails if any of them is out of date.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../../../scripts/lib.sh"

need_packages protobuf-compiler python3-protobuf
protoc --proto_path=proto --include_source_info --descriptor_set_out=/dev/stdout \
  proto/prowl/v1/*.proto | /usr/bin/python3 -B clients/unity/Tools~/generate.py "$@"
