# SPDX-License-Identifier: Apache-2.0
umber_require(CLI11 nlohmann_json tomlplusplus)
find_package(Threads REQUIRED)

# All but main, for the file tests and the fuzzers to share.
umber_find_sources(sources samples/cli)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(umber_cli STATIC ${sources})
umber_configure_target(umber_cli)
target_link_libraries(umber_cli
  PUBLIC umber::umber
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::headers Threads::Threads)
if(WIN32)
  target_link_libraries(umber_cli PRIVATE shlwapi)
  target_sources(umber_cli INTERFACE
    "${CMAKE_CURRENT_SOURCE_DIR}/windows.$<IF:$<BOOL:${MSVC}>,manifest,rc>")
endif()

add_executable(umber main.cc)
add_executable(umber::cli ALIAS umber)
set_target_properties(umber PROPERTIES EXPORT_NAME cli)
umber_configure_target(umber)
target_link_libraries(umber PRIVATE umber_cli)
if(LINUX)
  # A short run is quicker with all symbols bound at once than with each bound at its first call.
  target_link_options(umber PRIVATE LINKER:-z,now LINKER:--as-needed)
endif()
