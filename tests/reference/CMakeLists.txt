# Apart from the other tests, since `prowl bench brains` links it as its peer.
add_library(prowl_reference STATIC tree_walker.cpp)
target_include_directories(prowl_reference PUBLIC ..)
target_compile_options(prowl_reference PRIVATE ${PROWL_WARNINGS})
target_link_libraries(prowl_reference PUBLIC prowl_brain)
