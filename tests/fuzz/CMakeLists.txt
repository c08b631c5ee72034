add_library(prowl_fuzz STATIC bundle.cpp claims.cpp mutator.cpp target.cpp)
target_include_directories(prowl_fuzz PUBLIC ..)
target_compile_options(prowl_fuzz PUBLIC ${PROWL_WARNINGS})
target_link_libraries(prowl_fuzz PUBLIC prowl_scenario)

# Every build compiles both of these, and links one.
foreach(main IN ITEMS driver libfuzzer)
  add_library(prowl_${main} OBJECT ${main}.cpp)
  target_link_libraries(prowl_${main} PUBLIC prowl_fuzz)
endforeach()

# prowl_fuzz_target(<name> <library>...) makes the program fuzz_<name> from targets/<name>.cpp.
function(prowl_fuzz_target name)
  add_executable(fuzz_${name} targets/${name}.cpp)
  if(PROWL_SANITIZE MATCHES "fuzzer")
    target_link_libraries(fuzz_${name} PRIVATE prowl_libfuzzer ${ARGN})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE prowl_driver ${ARGN})
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

prowl_fuzz_target(grid_files)
prowl_fuzz_target(tiled)
prowl_fuzz_target(brain)
prowl_fuzz_target(scenario)
prowl_fuzz_target(stored prowl_store protobuf::libprotobuf PkgConfig::map_formats)
target_sources(fuzz_stored PRIVATE wire_mutator.cpp)

if(PROWL_TRANSPORT)
  find_package(spdlog CONFIG REQUIRED)
  find_package(OpenSSL REQUIRED)
  prowl_fuzz_target(settings prowl_app OpenSSL::Crypto PkgConfig::map_formats)
  prowl_fuzz_target(requests prowl_rpc gRPC::grpc++ spdlog::spdlog)
  target_sources(fuzz_requests PRIVATE message_mutator.cpp raw_call.cpp request_lines.cpp)
  # It looks the services up by name, so nothing else would pull them all in.
  set_property(TARGET fuzz_requests PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,prowl_proto)
endif()
