# SPDX-License-Identifier: Apache-2.0
find_package(nlohmann_json CONFIG REQUIRED)

umber_find_sources(sources samples/lsp)
add_executable(umber-lsp ${sources} ../format/editor_config.cc)
umber_configure_target(umber-lsp)
target_include_directories(umber-lsp SYSTEM PRIVATE "${UMBER_EDITORCONFIG_HEADERS}")
target_link_libraries(umber-lsp PRIVATE
  umber_cli nlohmann_json::nlohmann_json "${UMBER_EDITORCONFIG_LIBRARY}")
