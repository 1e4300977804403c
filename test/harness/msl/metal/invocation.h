// SPDX-License-Identifier: Apache-2.0
//
// What the harness hands to a compiled kernel. Both sides include this.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_INVOCATION_H_
#define UMBER_TEST_HARNESS_MSL_METAL_INVOCATION_H_

struct MetalInvocation {
  struct Memory {
    void* data;
    unsigned long size;
  };

  Memory buffer[31];
  Memory threadgroup_memory;

  // Named for Metal's attributes.
  unsigned thread_index_in_threadgroup;
  unsigned thread_position_in_threadgroup[3];
  unsigned thread_position_in_grid[3];
  unsigned threadgroup_position_in_grid[3];
  unsigned threadgroups_per_grid[3];

  void (*wait)(void* barrier);
  void* barrier;
};

#endif  // UMBER_TEST_HARNESS_MSL_METAL_INVOCATION_H_
