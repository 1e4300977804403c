// SPDX-License-Identifier: Apache-2.0
//
// The one thing that JavaScript cannot do with the C API alone: pass a function.
#include "umber/umber_c_parts.h"

extern "C" {

[[clang::import_module("umber"), clang::import_name("read_file")]] bool umber_js_read_file(
    void* context, const char* path, UmberSourceFile* file);

UmberProject* umber_js_project_create(const UmberOptions* options) {
  return umber_project_create_with_reader(umber_js_read_file, nullptr, options);
}
}
