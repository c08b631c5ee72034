cmake_minimum_required(VERSION 3.25)
project(Chase)

find_package(Prowl 0.1 REQUIRED)

add_executable(chase chase.cpp)
target_link_libraries(chase PRIVATE Prowl::client)
