# What `cmake --install` installs beside the client library, and the two packages that CPack makes.

include(GNUInstallDirs)

set(shared ${CMAKE_INSTALL_DATADIR}/prowl)
install(TARGETS prowl COMPONENT server)
install(FILES config/prowl.service DESTINATION lib/systemd/system COMPONENT server)
install(DIRECTORY config/ DESTINATION ${shared} COMPONENT server PATTERN prowl.service EXCLUDE)
install(DIRECTORY proto/prowl DESTINATION ${shared}/proto COMPONENT server)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/prowl COMPONENT server)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/prowl COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Prowl project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Paths and NPC brains for tile-based games, over gRPC")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME prowl)
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION games)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, its viewer and its command line.")
set(CPACK_DEBIAN_SERVER_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_LIST_DIR}/debian/postinst ${CMAKE_CURRENT_LIST_DIR}/debian/prerm)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME libprowl-dev)
set(CPACK_DEBIAN_CLIENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The C++ client library, for find_package(Prowl).")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS
    "libfmt-dev, libgrpc++-dev, libprotobuf-dev, protobuf-compiler-grpc")
include(CPack)
