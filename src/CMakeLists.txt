# SPDX-License-Identifier: Apache-2.0
#
# Two libraries are made of the same objects. umber::core checks, reflects and writes. umber::umber
# is the core and the parts, each of which is a folder that UMBER_PARTS can leave out.

umber_require(absl SPIRV-Headers)
set(dependencies absl::function_ref absl::hash absl::int128 absl::strings)
umber_objects_to_bundle(abseil_objects absl ${dependencies})
if(UMBER_STANDALONE)
  set(abseil_objects $<TARGET_OBJECTS:umber_abseil>)
endif()
set(kind STATIC)
if(BUILD_SHARED_LIBS)
  set(kind SHARED)
endif()

# How all objects of the libraries are compiled.
add_library(umber_settings INTERFACE)
target_compile_features(umber_settings INTERFACE cxx_std_20)
target_compile_definitions(umber_settings INTERFACE
  UMBER_BUILDING $<$<BOOL:${BUILD_SHARED_LIBS}>:UMBER_SHARED>)
target_include_directories(umber_settings INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(umber_settings INTERFACE ${dependencies} SPIRV-Headers::SPIRV-Headers)
if(NOT MSVC)
  # Fused multiply-adds would make constant evaluation depend on the host. Exceptions stay as the
  # project has them: see base/arena.h.
  target_compile_options(umber_settings INTERFACE -fno-rtti -ffp-contract=off)
endif()

# Adds the objects of the sources in ARGN. They are optimized for `goal`: SPEED or SIZE.
function(umber_add_objects name goal)
  add_library(${name} OBJECT ${ARGN})
  umber_configure_target(${name})
  target_link_libraries(${name} PRIVATE umber_settings)
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # A static library may go into a shared one. In WebAssembly that is rare, and costs size.
  if(NOT EMSCRIPTEN AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE OR BUILD_SHARED_LIBS)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(goal STREQUAL SIZE AND NOT MSVC)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-Os>)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Inlining more than g++ does by itself saves 3% of a compile, and adds 5% to the library.
    target_compile_options(${name} PRIVATE
      "$<$<CONFIG:Release>:--param=max-inline-insns-auto=40;--param=early-inlining-insns=14>")
  endif()
endfunction()

# Adds the library umber::`name`, in the file lib`file`, of the objects in ARGN. Its `kind` is
# STATIC or SHARED.
function(umber_add_library target name file kind)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  add_library(${target} ${kind} ${ARGN} ${abseil_objects})
  add_library(umber::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file}
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_definitions(${target} PUBLIC $<$<STREQUAL:${kind},SHARED>:UMBER_SHARED>)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  if(abseil_objects)
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${dependencies}>")
  else()
    target_link_libraries(${target} PRIVATE ${dependencies})
  endif()
  target_link_options(${target} PRIVATE ${link_options})
endfunction()

if(LINUX)
  # Lets the linker drop the functions that nothing calls, or that were inlined at every call.
  target_compile_options(umber_settings INTERFACE -ffunction-sections)
endif()

set(link_options)
if(LINUX AND BUILD_SHARED_LIBS)
  list(APPEND link_options LINKER:--gc-sections)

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
    list(APPEND link_options LINKER:-z,pack-relative-relocs)
  endif()
endif()

# The core. What most shaders do not need on their way through it is built for size.
umber_find_sources(hot
  src/ast src/builtin src/constant src/copy src/reader src/resolver src/transform src/writer)
umber_find_sources(cold src/api src/base src/reflect)
list(FILTER hot EXCLUDE REGEX "/src/reader/spirv/")
foreach(seldom IN ITEMS
    transform/clone/versions/ transform/entry_point/vertex_pulling transform/extensions/
    transform/pipeline/spec transform/textures/ transform/workarounds/ writer/hlsl/transforms/fxc/
    writer/wgsl/)
  set(sources ${hot})
  list(FILTER sources INCLUDE REGEX "/src/${seldom}")
  list(REMOVE_ITEM hot ${sources})
  list(APPEND cold ${sources})
endforeach()

set(left_out spirv msl hlsl glsl wgsl)
list(REMOVE_ITEM left_out ${UMBER_WRITERS})
foreach(writer IN LISTS left_out)
  list(FILTER hot EXCLUDE REGEX "/src/writer/${writer}/")
  list(FILTER cold EXCLUDE REGEX "/src/writer/${writer}/")
  string(TOUPPER "UMBER_NO_${writer}" macro)
  target_compile_definitions(umber_settings INTERFACE ${macro})
endforeach()

umber_add_objects(umber_hot SPEED ${hot})
umber_add_objects(umber_cold SIZE ${cold})
set(objects umber_hot umber_cold)
umber_add_library(umber_core core umber_core ${kind} ${objects})

# The parts.
set(parts batch c_api descriptor_map dump format host link lint options_file pipeline query schema
  spirv_module spirv_reader spirv_tools syntax)
set(c_api_needs schema syntax)
set(dump_needs batch)
set(host_needs batch pipeline schema)
set(format_needs link)
set(lint_needs syntax)
set(query_needs format link lint syntax)
set(pipeline_needs batch schema)
set(options_file_needs schema)
set(absent_parts)
if(NOT UMBER_PARTS STREQUAL all)
  set(unknown ${UMBER_PARTS})
  list(REMOVE_ITEM unknown ${parts})
  if(unknown)
    message(FATAL_ERROR "UMBER_PARTS names '${unknown}', but the parts are: ${parts}")
  elseif(UMBER_BUILD_CLI OR UMBER_BUILD_TESTS OR UMBER_BUILD_FUZZERS)
    message(FATAL_ERROR "The command, the tests and the fuzzers need UMBER_PARTS=all")
  endif()
  set(absent_parts ${parts})
  set(parts ${UMBER_PARTS})
  foreach(part IN LISTS UMBER_PARTS)
    list(APPEND parts ${${part}_needs})
  endforeach()
  list(REMOVE_DUPLICATES parts)
  list(REMOVE_ITEM absent_parts ${parts})
endif()
foreach(part IN LISTS parts)
  string(REPLACE spirv_reader reader/spirv folder ${part})
  umber_find_sources(sources src/${folder})
  # The C API wraps each other part in a file of that part's name.
  foreach(absent IN LISTS absent_parts)
    list(FILTER sources EXCLUDE REGEX "/src/c_api/${absent}\\.cc$")
  endforeach()
  set(goal SIZE)
  if(part MATCHES "^(link|spirv_reader)$")
    set(goal SPEED)
  endif()
  umber_add_objects(umber_${part} ${goal} ${sources})
  list(APPEND objects umber_${part})
endforeach()
umber_add_library(umber_library umber umber ${kind} ${objects})
if(UMBER_INSTALL)
  add_dependencies(umber_library umber_core)  # So that a build of the command alone can be installed.
endif()

add_custom_target(umber_generated)

if(TARGET umber_options_file)
  umber_require(nlohmann_json)
  target_link_libraries(umber_options_file PRIVATE nlohmann_json::nlohmann_json)
endif()

# The files that host code is made of.
if(TARGET umber_host)
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  set(runtime "${CMAKE_CURRENT_SOURCE_DIR}/host/runtime")
  file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS "${runtime}/*.h" "${runtime}/*.wgsl")
  set(generator "${PROJECT_SOURCE_DIR}/tools/embed_files.py")
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/host_runtime.inc")
  add_custom_command(OUTPUT "${embedded}"
    COMMAND Python3::Interpreter "${generator}" "${runtime}" "${embedded}"
    DEPENDS "${generator}" ${runtime_files}
    VERBATIM)
  add_custom_target(umber_host_runtime DEPENDS "${embedded}")
  add_dependencies(umber_host umber_host_runtime)
  add_dependencies(umber_generated umber_host_runtime)
  target_include_directories(umber_host PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endif()

if(TARGET umber_spirv_module)
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  get_target_property(spirv_includes SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
  find_file(UMBER_SPIRV_GRAMMAR spirv/unified1/spirv.core.grammar.json REQUIRED
    HINTS ${spirv_includes} NO_CMAKE_FIND_ROOT_PATH)
  set(generator "${PROJECT_SOURCE_DIR}/tools/spirv_grammar.py")
  set(tables "${CMAKE_CURRENT_BINARY_DIR}/spirv_grammar.inc")
  add_custom_command(OUTPUT "${tables}"
    COMMAND Python3::Interpreter "${generator}" "${UMBER_SPIRV_GRAMMAR}" "${tables}"
    DEPENDS "${generator}" "${UMBER_SPIRV_GRAMMAR}"
    VERBATIM)
  add_custom_target(umber_spirv_grammar DEPENDS "${tables}")
  add_dependencies(umber_spirv_module umber_spirv_grammar)
  add_dependencies(umber_generated umber_spirv_grammar)
  target_include_directories(umber_spirv_module PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endif()

# It is an object of its own, so only the programs that call it take code from SPIRV-Tools. The
# installed package looks for that anew, and does without it.
if(TARGET umber_spirv_tools AND UMBER_SPIRV_TOOLS)
  umber_require(SPIRV-Tools)
  set(spirv_tools SPIRV-Tools-static)
  if(NOT TARGET SPIRV-Tools-static)
    set(spirv_tools SPIRV-Tools)
  endif()
  target_link_libraries(umber_spirv_tools PRIVATE ${spirv_tools})
  target_link_libraries(umber_library PRIVATE $<BUILD_INTERFACE:${spirv_tools}>)
  umber_objects_to_bundle(spirv_tools_objects SPIRV-Tools ${spirv_tools})
  target_sources(umber_library PRIVATE ${spirv_tools_objects})
elseif(TARGET umber_spirv_tools)
  target_compile_definitions(umber_spirv_tools PRIVATE UMBER_NO_SPIRV_TOOLS)
else()
  set(UMBER_SPIRV_TOOLS OFF PARENT_SCOPE)
endif()

# The C API as a shared library that exports nothing else, for other languages and compilers to load.
if(UMBER_BUILD_C_LIBRARY)
  if(NOT TARGET umber_c_api)
    message(FATAL_ERROR "UMBER_BUILD_C_LIBRARY needs the part c_api")
  endif()
  get_target_property(sources umber_c_api SOURCES)
  umber_add_objects(umber_c_exports SIZE ${sources})
  target_compile_definitions(umber_c_exports PRIVATE UMBER_SHARED)
  list(REMOVE_ITEM objects umber_c_api umber_spirv_tools)
  umber_add_library(umber_c c umber_c SHARED umber_c_exports ${objects})
  # C keeps its ABI from one release to the next.
  set_target_properties(umber_c PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
  set_target_properties(umber_c PROPERTIES INTERFACE_COMPILE_FEATURES "")
  if(LINUX)
    target_link_options(umber_c PRIVATE LINKER:--gc-sections,--no-undefined
      "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/umber_c.map")
  endif()
endif()
