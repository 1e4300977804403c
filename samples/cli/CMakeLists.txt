# SPDX-License-Identifier: Apache-2.0
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_path(UMBER_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

# All but main, for the file tests and the fuzzers to share.
umber_find_sources(sources samples/cli)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(umber_cli STATIC ${sources})
umber_configure_target(umber_cli)
target_link_libraries(umber_cli
  PUBLIC umber::umber
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(umber_cli SYSTEM PRIVATE "${UMBER_TOML_INCLUDE_DIR}")

add_executable(umber main.cc)
add_executable(umber::cli ALIAS umber)
set_target_properties(umber PROPERTIES EXPORT_NAME cli)
umber_configure_target(umber)
target_link_libraries(umber PRIVATE umber_cli)
if(LINUX)
  # A short run is quicker with all symbols bound at once than with each bound at its first call.
  target_link_options(umber PRIVATE LINKER:-z,now LINKER:--as-needed)
endif()
