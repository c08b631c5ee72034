find_package(fmt CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

prowl_layer(base USES fmt::fmt HIDES yaml-cpp PkgConfig::xxhash)
prowl_layer(grid USES prowl_base)
prowl_layer(maps USES prowl_grid)
prowl_layer(path USES prowl_grid)
