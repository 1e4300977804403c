# SPDX-License-Identifier: Apache-2.0
#
# What the project's own targets have in common.

# Sets `variable` to the C++ sources under the folders in ARGN, which start at the project's root.
function(umber_find_sources variable)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cc")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} "${sources}" PARENT_SCOPE)
endfunction()

# Turns on warnings, includes from the project's root and, in debug builds, the tree verifier.
function(umber_configure_target target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE $<$<CONFIG:Debug>:UMBER_VERIFY>)
  if(MSVC)
    # The sources are UTF-8, and the table of builtins is parsed at compile time. C5030 is for each
    # `gnu::` attribute, all of which are only hints.
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /wd5030
      "$<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor;/constexpr:steps100000000>")
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>")
  endif()
  if(MINGW)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${UMBER_WARNINGS_AS_ERRORS})

  # With CMAKE_UNITY_BUILD on, each phase, writer or part is one translation unit.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "^\\$<")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    string(REPLACE "${PROJECT_SOURCE_DIR}/" "" folder "${folder}")
    string(REGEX MATCH "(src/writer/|test/unit/|[^/]*/)?[^/]+" folder "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" folder)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
endfunction()
