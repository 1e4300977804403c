# SPDX-License-Identifier: Apache-2.0
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)

umber_read_sources(sources samples/cli/sources.txt)
add_executable(umber ${sources})
umber_configure_target(umber)
target_link_libraries(umber PRIVATE
  umber::umber CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
