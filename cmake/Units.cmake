# Most of a file's compile time goes on its headers and their templates. So the sources of a module
# are compiled a few at a time, as one unit (a unity build), and pay for those once. The price is
# that two sources of one module must not use the same private name.

if(NOT DEFINED PROWL_UNIT_SIZE) # the most sources in a unit; with 1, each is compiled alone
  set(PROWL_UNIT_SIZE 14)
endif()

# prowl_units(<variable> <name> <source>...) writes the units, and lists them in the variable. Each
# source is a path as an #include of the target would spell it.
function(prowl_units variable name)
  set(sources ${ARGN})
  list(LENGTH sources left)
  math(EXPR parts "(${left} + ${PROWL_UNIT_SIZE} - 1) / ${PROWL_UNIT_SIZE}")
  set(units "")
  foreach(part RANGE 1 ${parts})
    math(EXPR size "${left} / (${parts} - ${part} + 1)")
    math(EXPR left "${left} - ${size}")
    set(text "")
    foreach(unused RANGE 1 ${size})
      list(POP_FRONT sources source)
      prowl_unit_entry(entry ${source})
      string(APPEND text "${entry}")
    endforeach()
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${name}_${part}.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "@text@" @ONLY)
    list(APPEND units ${unit})
  endforeach()
  set(${variable} ${units} PARENT_SCOPE)
endfunction()

function(prowl_unit_entry variable source)
  set(entry "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  if(source MATCHES "\\.pb\\.cc$") # protoc gives two tables the same names in every file
    string(MAKE_C_IDENTIFIER ${source} suffix)
    foreach(table IN ITEMS schemas file_default_instances)
      set(entry "#define ${table} ${table}_${suffix}\n${entry}#undef ${table}\n")
    endforeach()
  endif()
  set(${variable} "${entry}" PARENT_SCOPE)
endfunction()

# prowl_folder_units(<variable> <folder> [EXCEPT <subfolder>] [COLD <regex>] [HOT <regex>...]) does so
# for every source in a folder and below it. Those that match COLD get larger units of their own, and
# are optimised less. So do those that match each of HOT, and they are inlined into each other more.
function(prowl_folder_units variable folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCEPT;COLD" HOT)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^${folder}/${arg_EXCEPT}/")
  endif()
  set(apart "")
  if(arg_COLD)
    prowl_set_apart(${folder}_cold ${arg_COLD} -O1)
  endif()
  set(number 0)
  foreach(regex IN LISTS arg_HOT)
    math(EXPR number "${number} + 1")
    prowl_set_apart(${folder}_hot${number} ${regex} ${PROWL_INLINE_MORE})
  endforeach()
  prowl_units(units ${folder} ${sources})
  set(${variable} ${units} ${apart} PARENT_SCOPE)
endfunction()

# prowl_set_apart(<name> <regex> <option>...) takes those of the caller's `sources` that match, and
# adds their units to its `apart`. The options hold in a release build.
function(prowl_set_apart name regex)
  set(matching ${sources})
  list(FILTER matching INCLUDE REGEX ${regex})
  list(FILTER sources EXCLUDE REGEX ${regex})
  math(EXPR PROWL_UNIT_SIZE "2 * ${PROWL_UNIT_SIZE} - 1")
  prowl_units(units ${name} ${matching})
  set_source_files_properties(${units} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${ARGN}>")
  list(APPEND apart ${units})
  return(PROPAGATE sources apart)
endfunction()

# prowl_optimize(<level> <target>...) spends less of a release build on code that is not hot.
function(prowl_optimize level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
  endforeach()
endfunction()

# prowl_optimize_checked(<target>...) has a build with sanitizers inline the code in which its tests
# spend most of their time.
function(prowl_optimize_checked)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O1>)
  endforeach()
endfunction()
