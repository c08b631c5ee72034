find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

prowl_module(cpp USES prowl_base prowl_proto HIDES prowl_grpc nlohmann_json::nlohmann_json)
include(${PROJECT_SOURCE_DIR}/cmake/ClientPackage.cmake)

# The loops that `prowl bench` times are optimised as the server is, and the other commands less.
file(GLOB_RECURSE commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*.cpp)
set(benchmarks ${commands})
list(FILTER benchmarks INCLUDE REGEX "/bench_")
list(FILTER commands EXCLUDE REGEX "/bench_")
prowl_units(command_units commands ${commands})
prowl_units(benchmark_units benchmarks ${benchmarks})
set_source_files_properties(${command_units} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_executable(prowl ${command_units} ${benchmark_units})
target_compile_options(prowl PRIVATE ${PROWL_WARNINGS})
target_compile_definitions(prowl PRIVATE PROWL_VERSION="${PROJECT_VERSION}")
target_link_libraries(prowl PRIVATE prowl_app prowl_cpp prowl_reference CLI11::CLI11
                                    nlohmann_json::nlohmann_json)
set_target_properties(prowl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Here it is only compiled and linted. Its own CMakeLists.txt builds it against an installed library.
add_library(chase_example OBJECT examples/cpp/chase.cpp)
target_link_libraries(chase_example PRIVATE Prowl::client)
