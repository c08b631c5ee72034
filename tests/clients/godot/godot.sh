# shellcheck shell=bash
# Sourced after scripts/lib.sh, by the checks that need Godot 4.

# Sets `godot` to a Godot 4 editor: $GODOT, one on PATH, or else that of Debian's unstable suite.
# Fails if there is none to be had.
find_godot() {
  if [[ -n ${GODOT:-} ]]; then
    [[ $("$GODOT" --version) == 4.* ]] || die "GODOT is $GODOT, which is not Godot 4"
    godot=$GODOT
    return
  fi
  for godot in godot4 godot; do
    [[ $("$godot" --version 2>/dev/null) != 4.* ]] || return 0
  done
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/prowl/godot
  godot=$folder/godot
  mkdir -p "$folder"
  (flock 9 && { [[ -x $godot ]] || unpack_godot "$folder"; }) 9>"$folder.lock"
}

# Unpacks Godot and all its libraries into a folder, from the mirror that this machine's apt uses.
# Nothing is installed on the system, and apt checks signatures and dates as always.
unpack_godot() {
  local folder=$1 apt=$1/apt mirror package
  # shellcheck disable=SC2016 # apt fills these in
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    "Component: main" "Release: $(grep -oP '^VERSION_CODENAME=\K.*' /etc/os-release)" | head -n 1)
  [[ -n $mirror ]] || return 1

  say "Unpacking Godot from Debian's unstable suite into $folder"
  rm -rf "${folder:?}"/*
  mkdir -p "$apt"/{parts,lists/partial,cache/archives/partial} "$folder/root"
  touch "$apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt/list"
  cat >"$apt/conf" <<CONF
Dir::Etc::SourceList "$apt/list";
Dir::Etc::SourceParts "$apt/parts";
Dir::State::Lists "$apt/lists";
Dir::State::status "$apt/status";
Dir::Cache "$apt/cache";
Acquire::Languages "none";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF
  apt-get -c "$apt/conf" update -qq --error-on=any >&2 || return 1
  apt-get -c "$apt/conf" install -qq --download-only --no-install-recommends godot >&2 || return 1
  for package in "$apt"/cache/archives/*.deb; do
    dpkg-deb -x "$package" "$folder/root" || return 1
  done
  rm -rf "$apt"

  # It needs a newer C library than the system's, so it is started by its own loader.
  cat >"$folder/starter" <<'STARTER'
#!/bin/sh
root=$(dirname "$0")/root
libraries=$(echo "$root"/usr/lib/*-linux-gnu)
exec "$libraries"/ld-linux-*.so.? --library-path "$libraries:$libraries/pulseaudio" \
  "$root/usr/bin/godot" "$@"
STARTER
  chmod +x "$folder/starter"
  "$folder/starter" --version >&2 && mv "$folder/starter" "$folder/godot"
}

# Sets `godot`, or ends the script after saying that it was skipped.
need_godot() {
  find_godot && return
  say "SKIPPED: $0 needs Godot 4. Set GODOT to it, or put it on PATH"
  exit 0
}

# import_project FOLDER has Godot index a project's classes and images, as opening it in the editor
# does. The editor's own settings go beside it.
import_project() {
  local output
  output=$(HOME=$1/.home XDG_CONFIG_HOME='' XDG_DATA_HOME='' XDG_CACHE_HOME='' \
    timeout 600 "$godot" --headless --path "$1" --import 2>&1) ||
    die "Godot could not import $1: $output"
}

# copy_project FOLDER makes a project of the addon, the demo and the tests, outside the checkout.
copy_project() {
  mkdir -p "$1/tests"
  cp -r clients/godot/{project.godot,addons,demo} "$1"
  cp -r tests/clients/godot/*.gd "$1/tests"
}
