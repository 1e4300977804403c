# SPDX-License-Identifier: Apache-2.0
set(UMBER_TEST_FILTER "." CACHE STRING "Build only the GoogleTest files that match this regex")

find_package(absl CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL OpenGL)
find_package(SPIRV-Tools CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)
find_package(ZLIB REQUIRED)

# Test code takes longer to optimize than to run. A program that needs speed sets its own level.
set(test_level "$<TARGET_PROPERTY:UMBER_OPTIMIZATION>")
add_compile_options("$<$<NOT:$<CONFIG:Debug>>:-O$<IF:$<BOOL:${test_level}>,${test_level},0>>")

add_library(umber_test_paths STATIC support/paths.cc)
umber_configure_target(umber_test_paths)
target_compile_definitions(umber_test_paths PRIVATE
  "UMBER_PROJECT_DIR=\"${PROJECT_SOURCE_DIR}\"")

umber_find_sources(sources test/harness)
add_library(umber_harness STATIC ${sources})
umber_configure_target(umber_harness)
target_link_libraries(umber_harness PUBLIC
  umber::umber umber_test_paths
  absl::str_format absl::strings nlohmann_json::nlohmann_json
  OpenGL::EGL OpenGL::OpenGL SPIRV-Tools-static Threads::Threads Vulkan::Vulkan ZLIB::ZLIB
  ${CMAKE_DL_LIBS})

# Adds a program made of the files under `folder` that match `filter`, linked with the harness and ARGN.
function(umber_add_test_program name folder filter)
  umber_find_sources(sources ${folder})
  list(FILTER sources INCLUDE REGEX "${filter}")
  if(sources)
    add_executable(${name} ${sources})
    umber_configure_target(${name})
    target_link_libraries(${name} PRIVATE umber_harness ${ARGN})
  endif()
endfunction()

add_library(umber_test_main STATIC support/main.cc)
umber_configure_target(umber_test_main)
target_link_libraries(umber_test_main PUBLIC GTest::gmock)

umber_add_test_program(umber-tests test/unit "${UMBER_TEST_FILTER}" umber_test_main)
# Some tests derive from classes of the library, which has no run-time type information.
if(TARGET umber-tests)
  target_compile_options(umber-tests PRIVATE -fno-rtti)
endif()
umber_add_test_program(umber-gpu-tests test/gpu "${UMBER_TEST_FILTER}" umber_test_main)
umber_add_test_program(umber-conformance test/conformance . CLI11::CLI11)
# Unoptimized, reading the corpora takes longer than checking them.
set_source_files_properties(conformance/corpus.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Debug>:-O1>)
umber_add_test_program(umber-differential test/differential . CLI11::CLI11)
target_sources(umber-differential PRIVATE
  "${PROJECT_SOURCE_DIR}/fuzzers/mutator.cc" "${PROJECT_SOURCE_DIR}/fuzzers/patterns.cc")
umber_add_test_program(umber-file-tests test/file_test . umber_test_main umber_cli)
set_target_properties(umber-conformance PROPERTIES UMBER_OPTIMIZATION 1)
add_subdirectory(benchmark)

# So that a release build also runs the tree verifier, these programs get a copy of lowering that
# calls it. The linker then takes no lowering from the archive. The others test what ships.
umber_find_sources(sources src/transform)
add_library(umber_verifying OBJECT EXCLUDE_FROM_ALL ${sources})
umber_configure_target(umber_verifying)
target_link_libraries(umber_verifying PRIVATE umber_settings)
target_compile_definitions(umber_verifying PRIVATE UMBER_VERIFY)
foreach(program umber-file-tests umber-gpu-tests umber-differential)
  if(TARGET ${program} AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    target_link_libraries(${program} PRIVATE umber_verifying)
  endif()
endforeach()

foreach(program umber-tests umber-file-tests umber-gpu-tests)
  add_test(NAME ${program} COMMAND ${program})
endforeach()

# The thread test alone, for a quick build under ThreadSanitizer.
add_executable(umber-thread-tests EXCLUDE_FROM_ALL unit/api/threads_test.cc)
umber_configure_target(umber-thread-tests)
target_link_libraries(umber-thread-tests PRIVATE umber::umber umber_test_main umber_test_paths)

add_executable(umber-webgpu-vulkan
  "${PROJECT_SOURCE_DIR}/samples/webgpu_vulkan/device.cc"
  "${PROJECT_SOURCE_DIR}/samples/webgpu_vulkan/main.cc"
  "${PROJECT_SOURCE_DIR}/samples/webgpu_vulkan/webgpu.cc")
umber_configure_target(umber-webgpu-vulkan)
target_link_libraries(umber-webgpu-vulkan PRIVATE umber::umber Vulkan::Vulkan)
add_test(NAME umber-webgpu-vulkan COMMAND umber-webgpu-vulkan)

add_subdirectory("${PROJECT_SOURCE_DIR}/samples/loop_counts" loop_counts)
