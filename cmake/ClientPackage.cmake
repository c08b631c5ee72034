# Prowl::client, the C++ client library as one archive, and the component `client` that installs it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(client_include ${CMAKE_CURRENT_BINARY_DIR}/include)

# Copies a header to prowl/<to>. Its includes move under prowl/ too, where a user's cannot clash.
function(prowl_publish_header from to)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${from})
  file(READ ${PROJECT_SOURCE_DIR}/${from} text)
  string(REPLACE "#include \"base/" "#include \"prowl/base/" text "${text}")
  string(REPLACE "#include \"cpp/" "#include \"prowl/" text "${text}")
  file(CONFIGURE OUTPUT ${client_include}/prowl/${to} CONTENT "@text@" @ONLY)
endfunction()

foreach(name cell result vec2)
  prowl_publish_header(server/base/${name}.h base/${name}.h)
endforeach()
foreach(name client credentials found_path ground make map_files prowl replica world_follower
             world_stepper)
  prowl_publish_header(clients/cpp/${name}.h ${name}.h)
endforeach()

find_package(fmt CONFIG REQUIRED)
add_library(prowl_client STATIC $<TARGET_OBJECTS:prowl_cpp> $<TARGET_OBJECTS:prowl_grpc>
                                $<TARGET_OBJECTS:prowl_proto> ${PROJECT_SOURCE_DIR}/server/base/result.cpp)
target_include_directories(prowl_client PRIVATE ${PROJECT_SOURCE_DIR}/server)
add_library(Prowl::client ALIAS prowl_client)
add_dependencies(prowl_client prowl_cpp)
set_target_properties(prowl_client PROPERTIES EXPORT_NAME client LINKER_LANGUAGE CXX)
target_compile_features(prowl_client INTERFACE cxx_std_20)
target_include_directories(prowl_client SYSTEM INTERFACE
                           "$<BUILD_INTERFACE:${client_include};${PROJECT_BINARY_DIR}/proto>")
target_link_libraries(prowl_client PUBLIC fmt::fmt protobuf::libprotobuf PRIVATE gRPC::grpc++)

set(client_config ${CMAKE_INSTALL_LIBDIR}/cmake/Prowl)
write_basic_package_version_file(ProwlConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS prowl_client EXPORT ProwlTargets COMPONENT client
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${client_include}/prowl ${PROJECT_BINARY_DIR}/proto/prowl
        TYPE INCLUDE COMPONENT client FILES_MATCHING PATTERN *.h PATTERN *.grpc.pb.h EXCLUDE)
install(EXPORT ProwlTargets NAMESPACE Prowl:: DESTINATION ${client_config} COMPONENT client)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/ProwlConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/ProwlConfigVersion.cmake
        DESTINATION ${client_config} COMPONENT client)
