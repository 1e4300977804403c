# SPDX-License-Identifier: Apache-2.0
#
# umber_add_shaders(<target> SOURCES <file>... [FORMAT <format>] [ENTRY_POINTS <name>...]
#                   [OUTPUT_DIRECTORY <dir>] [OUTPUT_VARIABLE <variable>]
#                   [OPTIONS_FILE <file.json>] [FLAGS <flag>...])
#
# Adds a target that compiles each shader by a rule of its own. See docs/embedding.md.

# Each rule ends by running this file as a script, since a build tool that finds no output would
# only run the rule again and again.
if(CMAKE_SCRIPT_MODE_FILE)
  if(NOT EXISTS "${output}")
    message(FATAL_ERROR "${source} has several entry points: list them under ENTRY_POINTS")
  endif()
  return()
endif()

function(umber_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FORMAT;OUTPUT_DIRECTORY;OUTPUT_VARIABLE;OPTIONS_FILE"
    "SOURCES;ENTRY_POINTS;FLAGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "umber_add_shaders: needs SOURCES; unknown: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(UMBER_EXECUTABLE)
    set(umber "${UMBER_EXECUTABLE}")
  elseif(TARGET umber::cli)
    set(umber umber::cli)
  else()
    message(FATAL_ERROR "umber_add_shaders: turn UMBER_BUILD_CLI on, or set UMBER_EXECUTABLE")
  endif()

  if(NOT arg_FORMAT)
    set(arg_FORMAT spirv)
  endif()
  set(extension_spirv .spv)
  set(extension_msl .metal)
  set(extension_hlsl-fxc .hlsl)
  set(extension_reflection .json)
  set(extension_descriptor-map .csv)
  set(extension_integration-header .h)
  set(extension ".${arg_FORMAT}")
  if(DEFINED extension_${arg_FORMAT})
    set(extension ${extension_${arg_FORMAT}})
  endif()

  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target}.out)
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  set(command "${umber}" --format ${arg_FORMAT} ${arg_FLAGS})
  if(arg_OPTIONS_FILE)
    cmake_path(ABSOLUTE_PATH arg_OPTIONS_FILE)
    list(APPEND command --options "${arg_OPTIONS_FILE}")
  endif()

  set(all_outputs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY stem)
    set(base "${arg_OUTPUT_DIRECTORY}/${stem}")
    if(arg_FORMAT STREQUAL "host")
      set(outputs "${base}.h" "${base}.cpp")
      set(commands COMMAND ${command} "${source}" -o "${base}")
    elseif(arg_ENTRY_POINTS)
      set(outputs "")
      set(commands "")
      foreach(name IN LISTS arg_ENTRY_POINTS)
        set(output "${base}.${name}${extension}")
        list(APPEND outputs "${output}")
        list(APPEND commands COMMAND ${command} "${source}" --entry-point ${name} -o "${output}")
      endforeach()
    else()
      set(outputs "${base}${extension}")
      set(commands
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${outputs}"
        COMMAND ${command} "${source}" -o "${outputs}"
        COMMAND "${CMAKE_COMMAND}" "-Dsource=${source}" "-Doutput=${outputs}"
          -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    endif()
    add_custom_command(OUTPUT ${outputs}
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${arg_OUTPUT_DIRECTORY}"
      ${commands}
      DEPENDS "${umber}" "${source}" ${arg_OPTIONS_FILE}
      COMMENT "Compiling ${stem} to ${arg_FORMAT}"
      VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()

  add_custom_target(${target} ALL DEPENDS ${all_outputs})
  if(arg_OUTPUT_VARIABLE)
    set(${arg_OUTPUT_VARIABLE} "${all_outputs}" PARENT_SCOPE)
  endif()
endfunction()
