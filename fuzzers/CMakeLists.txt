# SPDX-License-Identifier: Apache-2.0

target_compile_options(umber_settings INTERFACE -fsanitize=fuzzer-no-link)
target_compile_definitions(umber_settings INTERFACE UMBER_VERIFY)

find_package(absl CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_library(umber_fuzzer OBJECT fuzzer.cc mutator.cc patterns.cc)
umber_configure_target(umber_fuzzer)
target_link_libraries(umber_fuzzer PUBLIC umber::umber absl::strings)
target_link_options(umber_fuzzer INTERFACE -fsanitize=fuzzer)
# Instrumenting the mutator would only slow it.
target_compile_options(umber_fuzzer PRIVATE -fno-sanitize=undefined)

# The command line's library, less the flags, which take long to build.
umber_find_sources(cli_sources samples/cli)
list(FILTER cli_sources EXCLUDE REGEX "/(batch|flags|main)\\.cc$")
add_library(umber_fuzzed_cli STATIC ${cli_sources})
umber_configure_target(umber_fuzzed_cli)
target_compile_options(umber_fuzzed_cli PRIVATE -O0 -fsanitize=fuzzer-no-link)
target_link_libraries(umber_fuzzed_cli PRIVATE umber::umber nlohmann_json::nlohmann_json)

add_custom_target(umber-fuzzers)
foreach(name reader pipeline reflection c_api spirv_module options_file)
  add_executable(${name}_fuzzer ${name}_fuzzer.cc)
  umber_configure_target(${name}_fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE umber_fuzzer)
  add_dependencies(umber-fuzzers ${name}_fuzzer)
endforeach()
target_link_libraries(options_file_fuzzer PRIVATE umber_fuzzed_cli)
