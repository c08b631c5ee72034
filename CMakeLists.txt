cmake_minimum_required(VERSION 3.25)
project(Prowl VERSION 0.1.0 LANGUAGES C CXX)

option(PROWL_TESTS "Build the tests and benchmarks" ON)
option(PROWL_TRANSPORT "Build the layers above runtime: gRPC, the clients and the executable" ON)
option(PROWL_WERROR "Treat compiler warnings as errors" OFF)
set(PROWL_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/Toolchain.cmake)
include(cmake/Layer.cmake)

find_package(Boost 1.81 CONFIG REQUIRED)

add_subdirectory(server)
if(PROWL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
