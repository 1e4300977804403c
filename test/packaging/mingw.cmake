# SPDX-License-Identifier: Apache-2.0
#
# Compiles the static library for Windows. Debian has no abseil for mingw, so this borrows the
# headers of the host's, and nothing can be linked.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
# After mingw's own, so that the host's C library stays out.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
set(UMBER_SPIRV_GRAMMAR /usr/include/spirv/unified1/spirv.core.grammar.json CACHE FILEPATH "")

foreach(target absl::function_ref absl::hash absl::int128
    absl::str_format absl::strings nlohmann_json::nlohmann_json SPIRV-Headers::SPIRV-Headers)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
  endif()
endforeach()
