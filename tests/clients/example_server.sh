# shellcheck shell=bash
# Sourced after scripts/lib.sh, by the tests that run an example against a real server.

PROWL_EXECUTABLE=$(realpath -e "${PROWL_EXECUTABLE:-build/release/prowl}") ||
  die "run scripts/build first, or set PROWL_EXECUTABLE"
export PROWL_EXECUTABLE

scratch=$(mktemp -d)
server_pid=
trap '[[ -z $server_pid ]] || kill "$server_pid"; wait; rm -rf "$scratch"' EXIT

# Starts a server that needs a key, and exports PROWL_KEY, PROWL_ADDRESS and PROWL_GATEWAY.
start_server() {
  local key log=$scratch/server.log
  key=$("$PROWL_EXECUTABLE" key)
  touch "$log"
  PROWL_ADMIN_KEY=$key "$PROWL_EXECUTABLE" serve --data off \
    --listen 127.0.0.1:0 --http 127.0.0.1:0 2>"$log" &
  server_pid=$!
  until grep -q 'listening on' "$log"; do
    kill -0 "$server_pid" || die "the server did not start: $(cat "$log")"
    sleep 0.1
  done
  PROWL_ADDRESS=$(grep -oP 'listening on \K[\d.:]+' "$log")
  PROWL_GATEWAY=$(grep -oP 'gateway are at \Khttp://[\d.:]+' "$log")
  export PROWL_KEY=$key PROWL_ADDRESS PROWL_GATEWAY
}

# check_example LINE COMMAND... runs an example. It must print the path through the cave and a line
# that matches, leave no world behind, and fail with the server's words if its key is wrong.
check_example() {
  local line=$1 output pattern
  shift
  output=$(timeout 120 "$@" 2>&1) || die "the example failed: $output"
  for pattern in 'path: 0,1 0,2 1,2 2,2 3,2 4,2' "$line"; do
    grep -qxE "$pattern" <<<"$output" || die "no line is '$pattern' in: $output"
  done
  output=$("$PROWL_EXECUTABLE" world list --json --server "$PROWL_ADDRESS")
  [[ -z $output ]] || die "the example left a world behind: $output"

  ! output=$(PROWL_KEY=wrong timeout 120 "$@" 2>&1) || die "a wrong key did not stop it: $output"
  grep -q unauthenticated <<<"$output" || die "it did not say that its key is wrong: $output"
}
