# prowl_embed_viewer(<target>) builds clients/web with npm, and its files into a library.
# Run as a script, this file writes the files in FOLDER, if there are any, as the C++ source OUTPUT.

if(CMAKE_SCRIPT_MODE_FILE)
  include(${CMAKE_CURRENT_LIST_DIR}/ShippedFiles.cmake)
  file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
  list(LENGTH names count)
  prowl_file_entries(entries ${FOLDER} ${names})
  file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include <array>

#include "web/viewer_files.h"

std::span<const prowl::ViewerFile> prowl::viewer_files() {
  using namespace std::string_view_literals;
  static constexpr std::array<ViewerFile, @count@> kFiles = {{
@entries@  }};
  return kFiles;
}
]])
  file(TOUCH ${OUTPUT})
  return()
endif()

function(prowl_embed_viewer target)
  set(clients ${PROJECT_SOURCE_DIR}/clients)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/viewer)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/viewer_files.cpp)
  find_program(PROWL_NPM npm)
  if(NOT PROWL_VIEWER)
    message(STATUS "The viewer is left out, since PROWL_VIEWER is off")
  elseif(NOT PROWL_NPM)
    message(NOTICE "The viewer is left out, since npm was not found. The gateway works without it.")
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${clients}/web/src/* ${clients}/typescript/src/*.ts
         ${PROJECT_SOURCE_DIR}/proto/*.proto ${PROJECT_SOURCE_DIR}/config/*)
    list(FILTER sources EXCLUDE REGEX "/src/gen/")
    file(GLOB recipes ${clients}/*.json ${clients}/web/*.* ${clients}/typescript/*.*)
    set(build COMMAND ${PROJECT_SOURCE_DIR}/scripts/node-modules
              COMMAND ${PROWL_NPM} run --silent build -w web -- ${folder})
  endif()
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    ${build}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${sources} ${recipes} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    WORKING_DIRECTORY ${clients}
    COMMENT "Building the viewer")
  target_sources(${target} PRIVATE ${output})
endfunction()
