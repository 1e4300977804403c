# SPDX-License-Identifier: Apache-2.0
#
# The dependencies of a build that needs only the system's C library to run. UMBER_STANDALONE is the
# folder that tools/packages/sources fills.
#
# A native build reads the system's headers, which are of the same versions. It is so compiled just
# as an ordinary one is, and a compiler cache serves both.
set(FETCHCONTENT_SOURCE_DIR_EDITORCONFIG "${UMBER_STANDALONE}/editorconfig-core")
if(CMAKE_CROSSCOMPILING)
  set(FETCHCONTENT_SOURCE_DIR_CLI11 "${UMBER_STANDALONE}/cli11")
  set(FETCHCONTENT_SOURCE_DIR_NLOHMANN_JSON "${UMBER_STANDALONE}/nlohmann-json3")
  set(FETCHCONTENT_SOURCE_DIR_SPIRV-HEADERS "${UMBER_STANDALONE}/spirv-headers")
  set(FETCHCONTENT_SOURCE_DIR_TOMLPLUSPLUS "${UMBER_STANDALONE}/tomlplusplus")
  if(LINUX AND CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    list(PREPEND CMAKE_PREFIX_PATH "${UMBER_STANDALONE}/spirv-tools-arm64/usr")
  else()
    set(FETCHCONTENT_SOURCE_DIR_SPIRV-TOOLS "${UMBER_STANDALONE}/spirv-tools")
  endif()
endif()

# Of abseil, only the files that Umber calls. They go into its libraries.
block()
  foreach(name function_ref hash int128 strings)
    add_library(absl::${name} INTERFACE IMPORTED)
    if(CMAKE_CROSSCOMPILING)
      target_include_directories(absl::${name} INTERFACE "${UMBER_STANDALONE}/abseil")
    endif()
  endforeach()
  set(sources
    base/internal/raw_logging base/internal/throw_delegate
    hash/internal/city hash/internal/hash hash/internal/low_level_hash numeric/int128
    strings/ascii strings/charconv strings/match strings/numbers strings/str_cat strings/str_replace
    strings/str_split strings/string_view strings/internal/charconv_bigint
    strings/internal/charconv_parse strings/internal/memutil)
  list(TRANSFORM sources REPLACE ".+" "${UMBER_STANDALONE}/abseil/absl/\\0.cc")
  add_library(umber_abseil OBJECT ${sources})
  target_include_directories(umber_abseil SYSTEM PRIVATE "${UMBER_STANDALONE}/abseil")
  target_compile_options(umber_abseil PRIVATE -w -ffunction-sections)
  set_target_properties(umber_abseil PROPERTIES UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)
  if(NOT EMSCRIPTEN)
    set_target_properties(umber_abseil PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  list(FILTER sources INCLUDE REGEX charconv_parse)
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endblock()

if(WIN32)
  add_link_options(-static -s LINKER:--gc-sections)
elseif(LINUX)
  add_link_options(-static-libstdc++ -static-libgcc -s LINKER:--gc-sections)
endif()
