# SPDX-License-Identifier: Apache-2.0
umber_require(editorconfig nlohmann_json)

umber_find_sources(sources samples/lsp)
add_executable(umber-lsp ${sources} ../format/editor_config.cc)
umber_configure_target(umber-lsp)
target_link_libraries(umber-lsp PRIVATE
  umber_cli nlohmann_json::nlohmann_json editorconfig::editorconfig)
