# SPDX-License-Identifier: Apache-2.0
#
# The WebAssembly modules of the npm package. ../build runs this under Emscripten.
cmake_minimum_required(VERSION 3.25)
project(umber_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
# The arena's longjmp uses WebAssembly's own exceptions, so the modules need no JavaScript runtime.
add_compile_options(-Oz -DNDEBUG -fno-exceptions -sSUPPORT_LONGJMP=wasm -msimd128
  "--include=${PROJECT_SOURCE_DIR}/small_sort.h")
add_link_options(-Oz -fno-exceptions -sSUPPORT_LONGJMP=wasm -sSTANDALONE_WASM --no-entry
  -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -Wno-version-check)

set(UMBER_PARTS c_api format host link lint options_file pipeline query spirv_reader
  CACHE STRING "" FORCE)
set(UMBER_SPIRV_TOOLS OFF CACHE BOOL "" FORCE)
add_subdirectory(../../.. umber EXCLUDE_FROM_ALL)

# small_numbers.cc takes the place of abseil's reader of floats.
get_target_property(sources umber_abseil SOURCES)
list(FILTER sources EXCLUDE REGEX "/charconv[a-z_]*\\.cc$")
set_target_properties(umber_abseil PROPERTIES SOURCES "${sources}")
add_library(glue OBJECT glue.cc small_numbers.cc)
target_include_directories(glue PRIVATE ../../.. "${UMBER_STANDALONE}/abseil")
target_link_libraries(glue PUBLIC umber::umber)
target_link_options(glue INTERFACE -Wl,--wrap=strtod)

# All modules are made of the same objects. The linker keeps what their exports reach.
function(add_module name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE glue)
  list(TRANSFORM ARGN PREPEND _umber_)
  list(JOIN ARGN , exports)
  target_link_options(${name} PRIVATE "-sEXPORTED_FUNCTIONS=_malloc,_free,${exports}")
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
endfunction()

set(checking
  diagnostics_format options_allow_extension options_create options_release options_set_dialect
  program_diagnostics program_ok program_parse_files program_release string_release)
add_module(check ${checking})
target_link_options(check PRIVATE -sMALLOC=emmalloc)  # The smaller of the two allocators.
# Emscripten optimizes once, and further rounds save a kilobyte more.
add_custom_command(TARGET check POST_BUILD
  COMMAND $ENV{EM_BINARYEN_ROOT}/bin/wasm-opt -Oz --converge --enable-bulk-memory
    --enable-exception-handling --enable-multivalue --enable-mutable-globals
    --enable-nontrapping-float-to-int --enable-reference-types --enable-sign-ext --enable-simd
    check.wasm -o check.wasm)
add_module(full ${checking}
  format generate generate_layout generate_module_layout generate_pipeline hover hover_release
  js_project_create lint options_add_dynamic_buffer options_add_unfilterable_texture
  options_read_json options_read_layout_json options_read_limits_json options_set_constant
  options_set_feature options_set_override output_release output_to_json pipeline_release
  project_create project_link project_release reflect_json)
# Few pages read SPIR-V, and the reader would add a sixth to the full module.
add_module(spirv ${checking} options_set_spirv program_from_spirv program_source reflect_json)
# Host code is for build scripts, so no page should pay for it.
add_module(host ${checking}
  generate_host js_project_create options_add_unfilterable_texture options_read_json
  options_set_constant options_set_feature options_set_host options_set_override output_release
  project_create project_link project_release)
