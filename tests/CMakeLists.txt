find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

prowl_layer(support USES prowl_maps prowl_path GTest::gmock rapidcheck)

# prowl_suite(<folder> <library>...) makes one test program from the sources in that folder.
function(prowl_suite folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_test ${sources})
  target_compile_options(${folder}_test PRIVATE ${PROWL_WARNINGS})
  target_link_libraries(${folder}_test PRIVATE prowl_support GTest::gmock_main ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

prowl_suite(base)
prowl_suite(grid)
prowl_suite(maps PkgConfig::map_formats)
prowl_suite(path)
prowl_suite(brain prowl_reference)
prowl_suite(sim prowl_sim)
prowl_suite(scenario prowl_scenario)
prowl_suite(runtime prowl_runtime spdlog::spdlog)
prowl_suite(store prowl_store prowl_schema prowl_scenario SQLiteCpp)
prowl_suite(golden prowl_scenario prowl_store)
target_sources(golden_test PRIVATE store/busy_world.cpp)
prowl_suite(architecture)
add_subdirectory(fuzz)

if(PROWL_TRANSPORT)
  find_package(OpenSSL REQUIRED)
  prowl_suite(rpc prowl_rpc prowl_cpp)
  prowl_suite(app prowl_app)
  prowl_suite(e2e prowl_cpp gRPC::grpc++)
  prowl_suite(access prowl_app prowl_cpp gRPC::grpc++ OpenSSL::Crypto)
  prowl_suite(corpus)
  add_dependencies(e2e_test prowl)
  add_dependencies(access_test prowl)
  add_dependencies(corpus_test prowl)
  set_tests_properties(e2e access corpus PROPERTIES ENVIRONMENT PROWL_EXECUTABLE=$<TARGET_FILE:prowl>)
  # The longest suite runs as two halves.
  add_test(NAME e2e_rest COMMAND e2e_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST e2e APPEND PROPERTY ENVIRONMENT GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=0)
  set_property(TEST e2e_rest PROPERTY ENVIRONMENT PROWL_EXECUTABLE=$<TARGET_FILE:prowl>
                                                  GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=1)
  set_tests_properties(corpus PROPERTIES SKIP_REGULAR_EXPRESSION "PASSED  \\] 0 tests")

  # With Debian's Python, whose HTTP and WebSocket clients owe nothing to the server's.
  add_test(NAME web COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider tests/web
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(web PROPERTIES ENVIRONMENT PROWL_EXECUTABLE=$<TARGET_FILE:prowl>)

  add_executable(load_bench bench/load_bench.cpp bench/audience.cpp)
  target_compile_options(load_bench PRIVATE ${PROWL_WARNINGS})
  target_link_libraries(load_bench PRIVATE prowl_support prowl_cpp)
  add_dependencies(load_bench prowl)

  add_executable(soak bench/soak.cpp bench/soak_load.cpp)
  target_compile_options(soak PRIVATE ${PROWL_WARNINGS})
  target_link_libraries(soak PRIVATE prowl_support prowl_cpp)
  add_dependencies(soak prowl)
  add_test(NAME soak COMMAND soak WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(soak PROPERTIES ENVIRONMENT PROWL_EXECUTABLE=$<TARGET_FILE:prowl>)

  add_executable(crowd_bench bench/crowd_bench.cpp bench/detour_crowd.cpp)
  target_compile_options(crowd_bench PRIVATE ${PROWL_WARNINGS})
  target_link_libraries(crowd_bench PRIVATE prowl_app prowl_support DetourCrowd Detour)
endif()

add_executable(paths_bench bench/paths_bench.cpp bench/boost_astar.cpp)
target_compile_options(paths_bench PRIVATE ${PROWL_WARNINGS})
target_link_libraries(paths_bench PRIVATE prowl_support Boost::headers)
