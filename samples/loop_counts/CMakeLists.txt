# SPDX-License-Identifier: Apache-2.0
find_package(Vulkan REQUIRED)

add_executable(umber-loop-counts main.cc ../webgpu_vulkan/device.cc ../webgpu_vulkan/webgpu.cc)
umber_configure_target(umber-loop-counts)
target_link_libraries(umber-loop-counts PRIVATE umber::umber Vulkan::Vulkan)

# For n from 1 to 8, the Collatz sequences take 0 + 1 + 7 + 2 + 5 + 8 + 16 + 3 steps, and Euclid's
# algorithm takes 58 over the 36 pairs with k <= n.
add_test(NAME umber-loop-counts COMMAND umber-loop-counts "${CMAKE_CURRENT_SOURCE_DIR}/numbers.wgsl")
set_tests_properties(umber-loop-counts PROPERTIES PASS_REGULAR_EXPRESSION
  "loop\n +9 +42  while [^\n]*\n +18 +58  loop [^\n]*\n +31 +36  for [^\n]*\n +35 +0  for [^\n]*\n$")
