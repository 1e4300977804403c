# SPDX-License-Identifier: Apache-2.0

target_compile_options(umber_settings INTERFACE -fsanitize=fuzzer-no-link)
target_compile_definitions(umber_settings INTERFACE UMBER_VERIFY)

find_package(absl CONFIG REQUIRED)

add_library(umber_fuzzer OBJECT fuzzer.cc mutator.cc patterns.cc)
umber_configure_target(umber_fuzzer)
target_link_libraries(umber_fuzzer PUBLIC umber::umber absl::strings)
target_link_options(umber_fuzzer INTERFACE -fsanitize=fuzzer)
# Instrumenting the mutator would only slow it.
target_compile_options(umber_fuzzer PRIVATE -fno-sanitize=undefined)

add_custom_target(umber-fuzzers)
foreach(name reader link pipeline reflection c_api spirv_module options_file)
  add_executable(${name}_fuzzer ${name}_fuzzer.cc)
  umber_configure_target(${name}_fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE umber_fuzzer)
  add_dependencies(umber-fuzzers ${name}_fuzzer)
endforeach()

add_executable(spirv_reader_fuzzer spirv_reader_fuzzer.cc spirv_mutator.cc)
umber_configure_target(spirv_reader_fuzzer)
target_link_libraries(spirv_reader_fuzzer PRIVATE umber::umber)
target_link_options(spirv_reader_fuzzer PRIVATE -fsanitize=fuzzer)
add_dependencies(umber-fuzzers spirv_reader_fuzzer)
