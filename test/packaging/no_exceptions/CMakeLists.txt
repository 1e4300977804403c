# SPDX-License-Identifier: Apache-2.0
#
# Builds Umber as a project without exceptions does, and tests the core with none of the parts.
cmake_minimum_required(VERSION 3.25)
project(no_exceptions CXX)

add_compile_options(-fno-exceptions)
set(UMBER_WARNINGS_AS_ERRORS ON)
add_subdirectory(../../.. umber)

find_package(GTest CONFIG REQUIRED)
add_executable(failure_test failure_test.cc)
target_link_libraries(failure_test PRIVATE umber::core GTest::gtest_main)
