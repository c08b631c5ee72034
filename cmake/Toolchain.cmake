# Compiler, linker and cache settings for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and frames must match on every machine.
add_compile_options(-ffp-contract=off)

set(PROWL_WARNINGS -Wall -Wextra -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers)
if(PROWL_WERROR)
  list(APPEND PROWL_WARNINGS -Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 misfires inside std::string and std::variant, and warns about Asio's fences under TSan.
  list(APPEND PROWL_WARNINGS -Wno-restrict -Wno-maybe-uninitialized -Wno-tsan)
  # Its garbage collector runs far more often than it needs to on a large unit.
  add_compile_options(--param=ggc-min-heapsize=1000000)
  # In such a unit it stops inlining early, and then calls even functions of one line.
  set(PROWL_INLINE_MORE --param=inline-unit-growth=300 --param=large-function-growth=300
                        --param=max-inline-insns-auto=80 --param=max-inline-insns-single=300)
  # It also takes each source of a unit for a header, where a private type would be a fault.
  list(APPEND PROWL_WARNINGS -Wno-subobject-linkage)
else()
  # Clang names one of fmt 9's templates differently from the GCC that built the library, so each file
  # needs its definition.
  add_compile_options("SHELL:-include fmt/format.h")
endif()

if(PROWL_SANITIZE)
  add_compile_options(-fsanitize=${PROWL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PROWL_SANITIZE})
endif()

# Relative paths let checkouts in different folders share one cache.
find_program(PROWL_CCACHE ccache)
if(PROWL_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${PROWL_CCACHE})
endif()

find_program(PROWL_MOLD mold)
if(PROWL_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
