# SPDX-License-Identifier: Apache-2.0
#
# Headers, the library, the command, a CMake package and a pkg-config file. All can be moved.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/umber")

install(DIRECTORY include/umber TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS umber_core umber_library EXPORT umber)
if(UMBER_BUILD_C_LIBRARY)
  install(TARGETS umber_c EXPORT umber)
endif()
if(UMBER_BUILD_CLI)
  set(programs umber)
  if(UMBER_BUILD_EDITOR_TOOLS)
    list(APPEND programs umber-format umber-lsp)
  endif()
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_property(TARGET ${programs} APPEND PROPERTY INSTALL_RPATH
      "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_lib}")
  endif()
  install(TARGETS ${programs} EXPORT umber)
endif()

# The program that links a static library links those of its dependencies that it does not hold.
get_property(holds_abseil GLOBAL PROPERTY umber_built_absl)
get_property(holds_spirv_tools GLOBAL PROPERTY umber_built_SPIRV-Tools)
set(links_abseil OFF)
set(links_spirv_tools OFF)
if(NOT BUILD_SHARED_LIBS AND NOT holds_abseil AND NOT UMBER_STANDALONE)
  set(links_abseil ON)
endif()
if(NOT BUILD_SHARED_LIBS AND NOT holds_spirv_tools)
  set(links_spirv_tools ${UMBER_SPIRV_TOOLS})
endif()

install(EXPORT umber NAMESPACE umber:: FILE umber-targets.cmake DESTINATION "${package_dir}")
configure_file(cmake/umber-config.cmake.in package/umber-config.cmake @ONLY)
write_basic_package_version_file(package/umber-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  "${PROJECT_BINARY_DIR}/package/umber-config.cmake"
  "${PROJECT_BINARY_DIR}/package/umber-config-version.cmake"
  cmake/umber_add_shaders.cmake
  DESTINATION "${package_dir}")

set(pc_requires)
if(links_abseil)
  get_target_property(pc_requires umber_library LINK_LIBRARIES)
  list(FILTER pc_requires INCLUDE REGEX "^absl::")
  string(REPLACE "::" "_" pc_requires "${pc_requires}")
  list(JOIN pc_requires " " pc_requires)
endif()
if(BUILD_SHARED_LIBS)
  set(pc_cflags -DUMBER_SHARED)
else()
  # A C program must also link the C++ runtime.
  set(pc_libs ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER pc_libs INCLUDE REGEX "^(m|.*c\\+\\+)$")
  list(TRANSFORM pc_libs PREPEND -l)
  list(JOIN pc_libs " " pc_libs)
endif()
file(RELATIVE_PATH pc_to_include
  "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
# pkg-config has no optional requirements, so there are two files.
configure_file(cmake/umber.pc.in package/umber-no-spirv-tools.pc @ONLY)
if(links_spirv_tools)
  string(APPEND pc_requires " SPIRV-Tools")
endif()
configure_file(cmake/umber.pc.in package/umber.pc @ONLY)
install(FILES
  "${PROJECT_BINARY_DIR}/package/umber.pc"
  "${PROJECT_BINARY_DIR}/package/umber-no-spirv-tools.pc"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
