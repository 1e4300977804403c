# SPDX-License-Identifier: Apache-2.0
#
# The programs behind tools/bench and tools/kernels.
add_executable(umber-benchmark compile_benchmark.cc)
umber_configure_target(umber-benchmark)
target_link_libraries(umber-benchmark PRIVATE umber_harness benchmark::benchmark)
set_target_properties(umber-benchmark PROPERTIES UMBER_OPTIMIZATION 2)

add_executable(umber-link-benchmark link_benchmark.cc)
umber_configure_target(umber-link-benchmark)
target_link_libraries(umber-link-benchmark PRIVATE umber::umber nlohmann_json::nlohmann_json)

add_executable(umber-repeat repeat.cc)
umber_configure_target(umber-repeat)
set_target_properties(umber-repeat PROPERTIES UMBER_OPTIMIZATION 2)
target_link_libraries(umber-repeat PRIVATE umber::umber)
target_link_options(umber-repeat PRIVATE LINKER:-z,now)

add_executable(umber-kernel-benchmark kernel_benchmark.cc)
umber_configure_target(umber-kernel-benchmark)
target_link_libraries(umber-kernel-benchmark PRIVATE umber_harness)

add_executable(umber-dispatch dispatch.cc)
umber_configure_target(umber-dispatch)
target_link_libraries(umber-dispatch PRIVATE umber_harness)

set(UMBER_WGPU_PREFIX "" CACHE PATH "Where wgpu-native is installed, to time naga")
if(UMBER_WGPU_PREFIX)
  add_executable(umber-time-naga time_naga.cc)
  umber_configure_target(umber-time-naga)
  target_include_directories(umber-time-naga SYSTEM PRIVATE "${UMBER_WGPU_PREFIX}/include")
  target_link_libraries(umber-time-naga PRIVATE
    umber_harness "${UMBER_WGPU_PREFIX}/lib/libwgpu_native.so")
endif()
