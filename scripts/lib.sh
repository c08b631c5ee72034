# shellcheck shell=bash
# Sourced by the other scripts, which then run from the top of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

jobs=${PROWL_JOBS:-$(nproc)}

build_packages=(
  g++ cmake ninja-build ccache mold pkg-config
  libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc grpc-proto
  libboost1.81-dev libfmt-dev libspdlog-dev libyaml-cpp-dev libcli11-dev libxxhash-dev
  nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev libpng-dev libabsl-dev libre2-dev
  libsqlitecpp-dev libsqlite3-dev libpq-dev libssl-dev libcpp-jwt-dev prometheus-cpp-dev
  libgtest-dev libgmock-dev librapidcheck-dev librecast-dev
)

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "this needs root or sudo: $*"
  fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  command -v dpkg-query >/dev/null || die "the scripts are for Debian 12; elsewhere, install" \
    "the likes of these and run 'cmake --preset release': $*"
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing missing packages: ${missing[*]}"
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs Node, and the npm packages of clients/ if its lock file has changed.
need_node_modules() {
  command -v npm >/dev/null || need_packages nodejs npm
  local installed=clients/node_modules/.installed-lock.json
  ! cmp -s clients/package-lock.json "$installed" || return 0
  say "Installing the npm packages of clients/"
  (cd clients && npm ci --no-audit --no-fund --loglevel=error >&2)
  cp clients/package-lock.json "$installed"
}

# Installs buf from npm, and sets `buf` to it.
need_buf() {
  local version=1.76.0
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/prowl/buf-$version
  buf=$folder/node_modules/.bin/buf
  [[ ! -x $buf ]] || return 0
  command -v npm >/dev/null || need_packages npm
  say "Installing buf $version from npm"
  npm install --silent --prefix "$folder" "@bufbuild/buf@$version"
}

# need_conda PACKAGE... installs programs that Debian lacks from conda-forge, and sets `conda` to
# the folder that they are in.
need_conda() {
  conda=${XDG_CACHE_HOME:-$HOME/.cache}/prowl/conda-$(cksum <<<"$*" | cut -d ' ' -f 1)
  [[ ! -e $conda/.installed ]] || return 0
  command -v micromamba >/dev/null || die "this needs micromamba, to install: $*"
  say "Installing from conda-forge: $*"
  rm -rf "$conda"
  micromamba create --quiet --yes --prefix "$conda" --override-channels --channel conda-forge "$@" >&2
  touch "$conda/.installed"
}

# build PRESET [TARGET...] builds everything, or only those targets.
build() {
  local preset=$1
  shift
  need_packages "${build_packages[@]}"
  [[ $preset != release ]] || need_node_modules # for the viewer
  say "Building ${*:-everything} in build/$preset"
  cmake --preset "$preset" --log-level=WARNING \
    ${PROWL_WERROR:+"-DPROWL_WERROR=$PROWL_WERROR"} >/dev/null
  cmake --build --preset "$preset" --parallel "$jobs" ${1:+--target} "$@" >&2
}
