# SPDX-License-Identifier: Apache-2.0
find_package(CLI11 CONFIG REQUIRED)
find_library(UMBER_EDITORCONFIG_LIBRARY editorconfig REQUIRED)
find_path(UMBER_EDITORCONFIG_HEADERS editorconfig/editorconfig.h REQUIRED)

add_executable(umber-format editor_config.cc main.cc)
umber_configure_target(umber-format)
target_include_directories(umber-format SYSTEM PRIVATE "${UMBER_EDITORCONFIG_HEADERS}")
target_link_libraries(umber-format PRIVATE umber_cli CLI11::CLI11 "${UMBER_EDITORCONFIG_LIBRARY}")
