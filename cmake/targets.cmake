# SPDX-License-Identifier: Apache-2.0
#
# What the project's own targets have in common.

# Sets `variable` to the paths in a sources.txt, which BUILD.gn reads too.
function(umber_read_sources variable list)
  set(list "${PROJECT_SOURCE_DIR}/${list}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
  file(STRINGS "${list}" sources REGEX ".")
  list(REMOVE_DUPLICATES sources)
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
  set(${variable} "${sources}" PARENT_SCOPE)
endfunction()

# Turns on warnings, includes from the project's root and, in debug builds, the tree verifier.
function(umber_configure_target target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE $<$<CONFIG:Debug>:UMBER_VERIFY>)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${UMBER_WARNINGS_AS_ERRORS})

  # With CMAKE_UNITY_BUILD on, each folder is one translation unit.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "^\\$<")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "${PROJECT_SOURCE_DIR}/" "" folder "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" folder)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
endfunction()
