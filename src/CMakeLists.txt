# SPDX-License-Identifier: Apache-2.0
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
# A project that embeds Umber may have added these already.
if(NOT TARGET absl::strings)
  find_package(absl CONFIG REQUIRED)
endif()
if(NOT TARGET SPIRV-Headers::SPIRV-Headers)
  find_package(SPIRV-Headers CONFIG REQUIRED)
endif()

umber_read_sources(sources src/sources.txt)
set(left_out spirv msl hlsl glsl wgsl)
list(REMOVE_ITEM left_out ${UMBER_WRITERS})
foreach(writer IN LISTS left_out)
  list(FILTER sources EXCLUDE REGEX "/src/writer/${writer}/[^/]*$")
endforeach()
list(TRANSFORM left_out TOUPPER)
list(TRANSFORM left_out PREPEND UMBER_NO_)

# These are off the path from source to shader, and are built for size.
set(cold "/src/((api|base|host|reflect|spirv|writer/wgsl)/[^/]*|ast/dump.cc)$")
set(cold_sources ${sources})
list(FILTER cold_sources INCLUDE REGEX "${cold}")
list(FILTER sources EXCLUDE REGEX "${cold}")
add_library(umber_cold OBJECT ${cold_sources})
umber_configure_target(umber_cold)

add_library(umber_library ${sources} $<TARGET_OBJECTS:umber_cold>)
add_library(umber::umber ALIAS umber_library)
umber_configure_target(umber_library)
set_target_properties(umber_library PROPERTIES
  OUTPUT_NAME umber
  EXPORT_NAME umber
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set_target_properties(umber_library umber_cold PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
  set_property(TARGET umber_cold PROPERTY ${property} $<TARGET_PROPERTY:umber_library,${property}>)
endforeach()
if(BUILD_SHARED_LIBS)
  set_target_properties(umber_cold PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_compile_features(umber_library PUBLIC cxx_std_20)
target_compile_definitions(umber_library
  PUBLIC $<$<BOOL:${BUILD_SHARED_LIBS}>:UMBER_SHARED>
  PRIVATE UMBER_BUILDING ${left_out})
target_include_directories(umber_library PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(umber_library PRIVATE
  absl::function_ref absl::hash absl::int128 absl::str_format absl::strings
  $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>)
if(NOT MSVC)
  # Fused multiply-adds would make constant evaluation depend on the host. Exceptions stay as the
  # project has them: see base/out_of_memory.h.
  target_compile_options(umber_library PRIVATE -fno-rtti -ffp-contract=off)
  target_compile_options(umber_cold PRIVATE $<$<CONFIG:Release>:-Os>)
endif()
if(LINUX AND BUILD_SHARED_LIBS)
  # Drops the functions that were inlined at every call.
  target_compile_options(umber_library PRIVATE -ffunction-sections)
  target_link_options(umber_library PRIVATE LINKER:--gc-sections)

  # Packed relocations save a twentieth of the file, where the linker and the loader know them.
  include(CheckCXXSourceCompiles)
  block()
    set(CMAKE_REQUIRED_LINK_OPTIONS LINKER:-z,pack-relative-relocs,--fatal-warnings)
    check_cxx_source_compiles("
      #include <features.h>
      static_assert(__GLIBC_PREREQ(2, 36));
      int main() {}" UMBER_HAS_PACKED_RELOCATIONS)
  endblock()
  if(UMBER_HAS_PACKED_RELOCATIONS)
    target_link_options(umber_library PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
endif()

get_target_property(spirv_includes SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
find_file(UMBER_SPIRV_GRAMMAR spirv/unified1/spirv.core.grammar.json REQUIRED
  HINTS ${spirv_includes} NO_CMAKE_FIND_ROOT_PATH)
set(generator "${PROJECT_SOURCE_DIR}/tools/spirv_grammar.py")
set(tables "${CMAKE_CURRENT_BINARY_DIR}/spirv_grammar.inc")
add_custom_command(OUTPUT "${tables}"
  COMMAND Python3::Interpreter "${generator}" "${UMBER_SPIRV_GRAMMAR}" "${tables}"
  DEPENDS "${generator}" "${UMBER_SPIRV_GRAMMAR}"
  VERBATIM)
add_custom_target(umber_generated DEPENDS "${tables}")
add_dependencies(umber_cold umber_generated)
target_include_directories(umber_library PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

if(UMBER_SPIRV_TOOLS)
  if(NOT TARGET SPIRV-Tools-static)
    find_package(SPIRV-Tools CONFIG REQUIRED)
  endif()
  target_link_libraries(umber_library PRIVATE SPIRV-Tools-static)
  # In an object of its own, so that only the programs that call it link SPIRV-Tools.
  set_source_files_properties(api/spirv_tools.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_compile_definitions(umber_library PRIVATE UMBER_NO_SPIRV_TOOLS)
endif()
