# prowl_file_entries(<variable> <root> <path>...) gives each file as a C++ initialiser: {path, content}.
function(prowl_file_entries variable root)
  set(entries "")
  foreach(path IN LISTS ARGN)
    file(READ ${root}/${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "      {\"${path}\", \"${escaped}\"sv},\n")
  endforeach()
  set(${variable} "${entries}" PARENT_SCOPE)
endfunction()

# prowl_ship_files(<target>) builds the sample maps, brains and scenarios into a library, so that the
# executable can run them wherever it is copied.
function(prowl_ship_files target)
  set(root ${PROJECT_SOURCE_DIR}/config)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${root}
       ${root}/maps/* ${root}/brains/* ${root}/games/* ${root}/scenarios/*)
  list(TRANSFORM paths PREPEND ${root}/ OUTPUT_VARIABLE files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  prowl_file_entries(entries ${root} ${paths})
  file(CONFIGURE OUTPUT shipped_files.cpp @ONLY CONTENT [[
#include "scenario/files.h"

std::span<const prowl::ShippedFile> prowl::shipped_files() {
  using namespace std::string_view_literals;
  static constexpr ShippedFile kFiles[] = {
@entries@  };
  return kFiles;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp)
endfunction()
