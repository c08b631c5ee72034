# What find_package(Prowl) reads, once the client library is installed. It defines Prowl::client.

include(CMakeFindDependencyMacro)
find_dependency(fmt CONFIG)
find_dependency(Protobuf)
find_dependency(gRPC CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/ProwlTargets.cmake)
