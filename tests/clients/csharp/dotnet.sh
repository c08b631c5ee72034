# shellcheck shell=bash
# Sourced after scripts/lib.sh, by the scripts that build C#.

# need_dotnet FOLDER installs .NET and Mono. The SDK keeps its state and its output in that folder,
# and neither uses the network nor leaves a server running.
need_dotnet() {
  dotnet_state=$1
  need_packages mono-devel
  need_conda dotnet-sdk=8
  PATH=${conda:?}/lib/dotnet:$PATH
  export DOTNET_CLI_HOME=$dotnet_state DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0
  mkdir -p "$dotnet_state/no-packages"
}

# build_csharp PROJECT [OPTION...] builds into $dotnet_state/bin/NAME/release.
build_csharp() {
  # The projects share one compiler process, since warming one up costs more than most compiles.
  # It runs too briefly to gain from profiling itself, or from a heap for each core.
  local -x DOTNET_TieredPGO=0 DOTNET_gcServer=0
  local pipe=prowl-$$ compiler status=0
  dotnet "$conda"/lib/dotnet/sdk/*/Roslyn/bincore/VBCSCompiler.dll "-pipename:$pipe" >&2 &
  compiler=$!
  dotnet build "$@" --configuration Release --artifacts-path "$dotnet_state" \
    --source "$dotnet_state/no-packages" "-p:SharedCompilationId=$pipe" -maxCpuCount:1 \
    --verbosity quiet -consoleLoggerParameters:NoSummary >&2 || status=$?
  kill "$compiler"
  wait "$compiler" || true
  rm -f "/tmp/$pipe"
  return "$status"
}
