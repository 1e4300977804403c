# SPDX-License-Identifier: Apache-2.0
#
# umber_require(<name>...) gives the current folder the targets of dependencies. Each comes from the
# first of these that has it:
#
#   1. the enclosing project, if that has made the target;
#   2. the folder that FETCHCONTENT_SOURCE_DIR_<NAME> names;
#   3. the system;
#   4. its repository, at the tag below.
include(FetchContent)

# Usage: _umber_pin(NAME TARGET REPOSITORY TAG)
function(_umber_pin name target repository tag)
  set_property(GLOBAL PROPERTY "umber_pin_${name}" ${target} ${repository} ${tag})
endfunction()

_umber_pin(absl absl::strings abseil/abseil-cpp 20260526.0)
_umber_pin(CLI11 CLI11::CLI11 CLIUtils/CLI11 v2.1.2)
_umber_pin(editorconfig editorconfig::editorconfig editorconfig/editorconfig-core-c v0.12.6)
_umber_pin(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json v3.11.2)
_umber_pin(SPIRV-Headers SPIRV-Headers::SPIRV-Headers KhronosGroup/SPIRV-Headers sdk-1.3.239.0)
_umber_pin(SPIRV-Tools SPIRV-Tools-static KhronosGroup/SPIRV-Tools sdk-1.3.239.0)
_umber_pin(tomlplusplus tomlplusplus::headers marzer/tomlplusplus v3.3.0)

# Sets `variable` to the folder of the dependency's source.
function(_umber_fetch variable name)
  get_property(pin GLOBAL PROPERTY "umber_pin_${name}")
  list(POP_FRONT pin target repository tag)
  # A folder that is not there keeps FetchContent from adding the project to ours.
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
    GIT_SHALLOW ON GIT_SUBMODULES "" SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR folder)
  set(${variable} "${folder}" PARENT_SCOPE)
endfunction()

function(_umber_import_headers target folder)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${folder}")
endfunction()

function(_umber_find_in_system name target)
  if(name STREQUAL tomlplusplus)
    # Its package would bring a shared library.
    find_path(UMBER_TOML_INCLUDE_DIR toml++/toml.h)
    if(UMBER_TOML_INCLUDE_DIR)
      _umber_import_headers(${target} "${UMBER_TOML_INCLUDE_DIR}")
    endif()
  elseif(name STREQUAL editorconfig)
    find_path(UMBER_EDITORCONFIG_HEADERS editorconfig/editorconfig.h)
    find_library(UMBER_EDITORCONFIG_LIBRARY editorconfig)
    if(UMBER_EDITORCONFIG_HEADERS AND UMBER_EDITORCONFIG_LIBRARY)
      _umber_import_headers(${target} "${UMBER_EDITORCONFIG_HEADERS}")
      target_link_libraries(${target} INTERFACE "${UMBER_EDITORCONFIG_LIBRARY}")
    endif()
  else()
    find_package(${name} CONFIG QUIET)
  endif()
endfunction()

function(_umber_build_from_source name target)
  # These hold for the dependency's build alone.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_UNITY_BUILD OFF)
  set(BUILD_SHARED_LIBS OFF)
  if(NOT CMAKE_CXX_STANDARD)
    set(CMAKE_CXX_STANDARD 20)
  endif()
  set(ABSL_PROPAGATE_CXX_STD ON)
  set(SPIRV_SKIP_EXECUTABLES ON)
  set(SPIRV_SKIP_TESTS ON)
  set(SPIRV_WERROR OFF)
  set(SKIP_SPIRV_TOOLS_INSTALL ON)

  _umber_fetch(folder ${name})
  set(build "${FETCHCONTENT_BASE_DIR}/${name}-build")
  if(TARGET ${target})
    # The enclosing project had declared it, in its own way.
  elseif(name STREQUAL editorconfig)
    add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/editorconfig" "${build}" EXCLUDE_FROM_ALL)
  elseif(name MATCHES "^(absl|SPIRV-Tools)$")
    if(name STREQUAL SPIRV-Tools)
      # It builds only with headers of its own age.
      _umber_fetch(SPIRV-Headers_SOURCE_DIR SPIRV-Headers)
    endif()
    add_subdirectory("${folder}" "${build}" EXCLUDE_FROM_ALL SYSTEM)
    set_property(GLOBAL PROPERTY "umber_built_${name}" ON)
  else()
    _umber_import_headers(${target} "${folder}/include")
  endif()
endfunction()

function(umber_require)
  foreach(name IN LISTS ARGN)
    get_property(pin GLOBAL PROPERTY "umber_pin_${name}")
    list(GET pin 0 target)
    string(TOUPPER "FETCHCONTENT_SOURCE_DIR_${name}" named_folder)
    if(NOT TARGET ${target} AND NOT ${named_folder})
      _umber_find_in_system(${name} ${target})
    endif()
    # A shared build of SPIRV-Tools, such as conda-forge's, has another name.
    if(name STREQUAL SPIRV-Tools AND TARGET SPIRV-Tools)
      continue()
    endif()
    if(NOT TARGET ${target})
      _umber_build_from_source(${name} ${target})
    endif()
  endforeach()
endfunction()

# A dependency that was built here is not installed, so an installed Umber must hold it. In that
# case this sets `variable` to the objects of the targets in ARGN, and of all that they link.
function(umber_objects_to_bundle variable name)
  set(objects)
  set(seen)
  set(targets ${ARGN})
  get_property(is_built GLOBAL PROPERTY "umber_built_${name}")
  while(targets AND is_built AND UMBER_INSTALL)
    list(POP_FRONT targets target)
    if(NOT TARGET ${target} OR target IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${target})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL STATIC_LIBRARY)
      list(APPEND objects "$<TARGET_OBJECTS:${target}>")
    endif()
    get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "absl::[a-z0-9_]+" links "${links}")
    list(APPEND targets ${links})
  endwhile()
  set(${variable} "${objects}" PARENT_SCOPE)
endfunction()
