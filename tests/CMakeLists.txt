find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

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
prowl_suite(store prowl_store prowl_schema prowl_scenario)
prowl_suite(runtime prowl_runtime)
prowl_suite(architecture)

if(PROWL_TRANSPORT)
  prowl_suite(rpc prowl_rpc prowl_cpp)
  prowl_suite(app prowl_app)
  prowl_suite(e2e prowl_cpp gRPC::grpc++)
  prowl_suite(corpus)
  add_dependencies(e2e_test prowl)
  add_dependencies(corpus_test prowl)
  set_tests_properties(e2e corpus PROPERTIES ENVIRONMENT PROWL_EXECUTABLE=$<TARGET_FILE:prowl>)
  set_tests_properties(corpus PROPERTIES SKIP_REGULAR_EXPRESSION "PASSED  \\] 0 tests")

  add_executable(load_bench bench/load_bench.cpp bench/audience.cpp)
  target_compile_options(load_bench PRIVATE ${PROWL_WARNINGS})
  target_link_libraries(load_bench PRIVATE prowl_support prowl_cpp)
  add_dependencies(load_bench prowl)

  add_executable(crowd_bench bench/crowd_bench.cpp bench/detour_crowd.cpp)
  target_compile_options(crowd_bench PRIVATE ${PROWL_WARNINGS})
  target_link_libraries(crowd_bench PRIVATE prowl_app prowl_support DetourCrowd Detour)
endif()

add_executable(paths_bench bench/paths_bench.cpp bench/boost_astar.cpp)
target_compile_options(paths_bench PRIVATE ${PROWL_WARNINGS})
target_link_libraries(paths_bench PRIVATE prowl_support Boost::headers)
