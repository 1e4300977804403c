# SPDX-License-Identifier: Apache-2.0
#
# A project of its own that uses Umber: the installed package or, given UMBER_GIT_URL, the source.
cmake_minimum_required(VERSION 3.25)
project(embed C CXX)

if(UMBER_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(umber GIT_REPOSITORY "${UMBER_GIT_URL}" GIT_TAG "${UMBER_GIT_TAG}")
  FetchContent_MakeAvailable(umber)
else()
  find_package(umber 0.1 REQUIRED)
endif()

enable_testing()

add_executable(embed_c embed.c)
target_link_libraries(embed_c PRIVATE umber::umber)
add_test(NAME c COMMAND embed_c)

add_executable(embed_cpp embed.cc)
target_link_libraries(embed_cpp PRIVATE umber::umber)
add_test(NAME cpp COMMAND embed_cpp)

if(TARGET umber::cli)
  umber_add_shaders(kernels SOURCES scale.wgsl FLAGS --overrides gain=3)
  umber_add_shaders(metal SOURCES triangle.wgsl FORMAT msl)
endif()
