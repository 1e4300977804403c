# SPDX-License-Identifier: Apache-2.0
umber_require(CLI11 editorconfig)

add_executable(umber-format editor_config.cc main.cc)
umber_configure_target(umber-format)
target_link_libraries(umber-format PRIVATE umber_cli CLI11::CLI11 editorconfig::editorconfig)
