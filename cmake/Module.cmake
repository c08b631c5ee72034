# prowl_module(<folder> [USES <target>...] [HIDES <target>...] [COLD <regex>] [HOT <regex>...])
#
# Makes the library prowl_<folder> from the sources in that folder. USES lists what its headers
# need, and HIDES what only its sources need. COLD matches the sources in which little time is
# spent, which are compiled apart and optimised less. Each of HOT matches sources that call each
# other in an inner loop, which are compiled together.
function(prowl_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" COLD "USES;HIDES;HOT")
  prowl_folder_units(units ${folder} COLD ${arg_COLD} HOT ${arg_HOT})
  add_library(prowl_${folder} STATIC ${units})
  target_include_directories(prowl_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(prowl_${folder} PRIVATE ${PROWL_WARNINGS})
  target_link_libraries(prowl_${folder} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
endfunction()
