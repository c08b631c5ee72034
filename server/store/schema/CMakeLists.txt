# The messages that worlds are stored in. Include them as "store/schema/<name>.pb.h".

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/server *.proto)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE sources)
prowl_units(units schema ${sources})
list(TRANSFORM sources PREPEND ${PROJECT_BINARY_DIR}/server/)
list(TRANSFORM sources REPLACE "\\.cc$" ".h" OUTPUT_VARIABLE headers)
list(TRANSFORM protos PREPEND ${PROJECT_SOURCE_DIR}/server/)

add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR}/server --cpp_out=${PROJECT_BINARY_DIR}/server
          ${protos}
  DEPENDS ${protos}
  COMMENT "Generating the stored messages")

add_library(prowl_schema STATIC ${units} ${headers})
target_include_directories(prowl_schema SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/server)
target_link_libraries(prowl_schema PUBLIC protobuf::libprotobuf)
