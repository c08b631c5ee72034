find_package(fmt CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(map_formats REQUIRED IMPORTED_TARGET GLOBAL
                  absl_strings libpng libzstd nlohmann_json pugixml zlib)

prowl_layer(base USES fmt::fmt HIDES yaml-cpp PkgConfig::xxhash)
prowl_layer(grid USES prowl_base)
prowl_layer(maps USES prowl_grid HIDES PkgConfig::map_formats)
prowl_layer(path USES prowl_grid)
