# prowl_proto has the messages. prowl_grpc adds the services, and with them gRPC's heavy headers.

find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} prowl/v1/*.proto)
# gRPC serves health checks itself, but clients need the stub, and reflection the messages.
set(health grpc/health/v1/health.proto)
set(services ${protos})
list(FILTER services INCLUDE REGEX "_service")
list(APPEND services ${health})
set(messages ${protos} ${health})

list(TRANSFORM messages REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE message_sources)
list(TRANSFORM services REPLACE "\\.proto$" ".grpc.pb.cc" OUTPUT_VARIABLE service_sources)
set(generated ${message_sources} ${service_sources})
list(TRANSFORM generated REPLACE "\\.cc$" ".h" OUTPUT_VARIABLE headers)

set(protoc protobuf::protoc -I${CMAKE_CURRENT_SOURCE_DIR} -I${GRPC_PROTO_DIR})
add_custom_command(
  OUTPUT ${generated} ${headers}
  COMMAND ${protoc} --cpp_out=. ${messages}
  COMMAND ${protoc} --grpc_out=. --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN} ${services}
  DEPENDS ${protos}
  COMMENT "Generating the API's messages and services")

prowl_units(message_units messages ${message_sources})
add_library(prowl_proto STATIC ${message_units} ${headers})
target_include_directories(prowl_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(prowl_proto PUBLIC protobuf::libprotobuf)

prowl_units(service_units services ${service_sources})
add_library(prowl_grpc STATIC ${service_units})
target_link_libraries(prowl_grpc PUBLIC prowl_proto gRPC::grpc++)
prowl_optimize(1 prowl_grpc)
