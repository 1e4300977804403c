# SPDX-License-Identifier: Apache-2.0
cmake_minimum_required(VERSION 3.25)
project(umber VERSION 0.1.0 DESCRIPTION "A fast WGSL compiler" LANGUAGES CXX)

option(UMBER_BUILD_CLI "Build the umber command" ${PROJECT_IS_TOP_LEVEL})
option(UMBER_BUILD_TESTS "Build the tests and the conformance runner" ${PROJECT_IS_TOP_LEVEL})
option(UMBER_SPIRV_TOOLS "Validate and disassemble SPIR-V with SPIRV-Tools" ON)
option(UMBER_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(src)
if(UMBER_BUILD_CLI)
  add_subdirectory(samples/cli)
endif()
if(UMBER_BUILD_TESTS)
  add_subdirectory(test)
endif()
