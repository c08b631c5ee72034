find_package(fmt CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(map_formats REQUIRED IMPORTED_TARGET GLOBAL
                  absl_strings libpng libzstd nlohmann_json pugixml zlib)

prowl_module(base USES fmt::fmt HIDES yaml-cpp PkgConfig::xxhash)
prowl_module(grid USES prowl_base)
prowl_module(maps USES prowl_grid HIDES PkgConfig::map_formats re2
             COLD "/tiled/|/(canvas|export|picture)")
prowl_module(path USES prowl_grid HOT "/fields/")
prowl_module(brain USES prowl_base COLD "/(read|explain)/|/(compile|soundness|state)")
prowl_module(sim USES prowl_path prowl_brain
             COLD "_inputs|explanation|obstruction|placement|readings|respawn|restore|retracing|saved_|snapshot"
             HOT "/decide|/perception/|/motion/motion|/state/entities|/reach"
                 "/tiles/(step_|tile_motion)|/passage|detour|/(move_)?bodies|/occupancy|/navigator|/path_(follower|corridor)|/local_s|/straight_ways"
                 "/continuous/|/wall_cast")
prowl_optimize_checked(prowl_grid prowl_path prowl_sim)
prowl_module(scenario USES prowl_sim prowl_maps)
prowl_ship_files(prowl_scenario)
prowl_optimize(1 prowl_scenario)
add_subdirectory(store/schema)
prowl_module(store USES prowl_sim COLD "/postgres/|/(archive|brain_bytes|old_columns|sqlite_store)"
            HIDES prowl_schema SQLiteCpp PostgreSQL::PostgreSQL PkgConfig::zstd Boost::headers)
prowl_module(runtime USES prowl_store prowl_maps COLD "^runtime/[^/]*$|/(host|limits|persistence|rewind)/"
            HIDES Boost::headers Threads::Threads spdlog::spdlog)

if(PROWL_TRANSPORT)
  find_package(OpenSSL REQUIRED)
  prowl_module(rpc USES prowl_runtime prowl_proto COLD "^rpc/[^/]*$|/(access|calls|services|streams)/"
              HIDES prowl_grpc gRPC::grpc++_reflection absl::synchronization spdlog::spdlog
                    OpenSSL::Crypto Boost::headers)
  prowl_module(cluster USES prowl_runtime prowl_proto
              HIDES gRPC::grpc++ spdlog::spdlog OpenSSL::Crypto)
  prowl_module(web USES prowl_base
              HIDES prowl_proto gRPC::grpc++ Boost::headers OpenSSL::SSL absl::strings)
  prowl_embed_viewer(prowl_web)
  pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET GLOBAL
                    prometheus-cpp-core prometheus-cpp-pull)
  prowl_module(app USES prowl_rpc prowl_cluster prowl_web prowl_scenario
              HIDES Boost::headers spdlog::spdlog PkgConfig::prometheus)
  prowl_optimize(1 prowl_app prowl_cluster prowl_web)
endif()
