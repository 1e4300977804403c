# SPDX-License-Identifier: Apache-2.0
#
# Builds EditorConfig's library from `folder`. Its own build needs an installed PCRE2, and cannot be
# part of another project.
project(editorconfig VERSION 0.12.6 LANGUAGES C CXX)

set(HAVE_CONST ON)
set(HAVE__BOOL ON)
set(HAVE_STRDUP ON)
set(HAVE_STRCASECMP ${UNIX})
set(HAVE_STRNDUP ${UNIX})
set(HAVE_STRICMP ${WIN32})
set(HAVE_STRLWR ${WIN32})
configure_file("${folder}/src/config.h.in" include/config.h)

file(GLOB sources "${folder}/src/lib/*.c")
list(FILTER sources EXCLUDE REGEX "/ec_glob\\.c$")
add_library(umber_editorconfig STATIC ${sources} glob.cc)
target_compile_features(umber_editorconfig PRIVATE cxx_std_20)
add_library(editorconfig::editorconfig ALIAS umber_editorconfig)
target_include_directories(umber_editorconfig PRIVATE "${PROJECT_BINARY_DIR}/include")
target_include_directories(umber_editorconfig SYSTEM PUBLIC "${folder}/include")
target_compile_options(umber_editorconfig PRIVATE $<IF:$<BOOL:${MSVC}>,/J,-funsigned-char>)
target_link_libraries(umber_editorconfig PRIVATE $<$<BOOL:${WIN32}>:shlwapi>)
