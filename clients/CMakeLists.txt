find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

prowl_layer(cpp USES prowl_base prowl_proto HIDES prowl_grpc)
include(${PROJECT_SOURCE_DIR}/cmake/ClientPackage.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(prowl ${cli_sources})
target_compile_options(prowl PRIVATE ${PROWL_WARNINGS})
target_link_libraries(prowl PRIVATE prowl_app prowl_cpp prowl_reference CLI11::CLI11
                                    nlohmann_json::nlohmann_json)
set_source_files_properties(cli/main.cpp PROPERTIES
                            COMPILE_DEFINITIONS PROWL_VERSION="${PROJECT_VERSION}")
set_target_properties(prowl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Here it is only compiled and linted. Its own CMakeLists.txt builds it against an installed library.
add_library(chase_example OBJECT examples/cpp/chase.cpp)
target_link_libraries(chase_example PRIVATE Prowl::client)
