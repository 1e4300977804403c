# SPDX-License-Identifier: Apache-2.0
#
# The archives and the .deb of a standalone build. tools/package calls cpack.

# The notices of what is linked in. Debian has gathered them.
foreach(package libabsl-dev libcli11-dev libeditorconfig-dev libtomlplusplus-dev nlohmann-json3-dev
    spirv-headers spirv-tools)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt
    DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
endforeach()
if(WIN32)
  install(FILES /usr/share/doc/mingw-w64-common/copyright RENAME mingw-w64.txt
    DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
endif()
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT CMAKE_CROSSCOMPILING)
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  set(manual "${PROJECT_BINARY_DIR}/manual")
  add_custom_target(umber_manual ALL
    COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tools/manual.py" "${manual}"
      $<TARGET_FILE:umber> $<TARGET_FILE:umber-format>
    VERBATIM)
  install(DIRECTORY "${manual}/" TYPE DATA)
endif()

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_PACKAGE_CONTACT Umber)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Umber checks WGSL shaders, and translates them to SPIR-V, MSL, HLSL and GLSL.
This package has its programs, libraries and headers.")
include(CPack)
