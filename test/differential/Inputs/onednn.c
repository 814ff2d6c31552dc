// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Has oneDNN build one kernel for the first GPU. Its wheel has no headers.

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(readability-identifier-naming)
int dnnl_engine_create(void **, int Kind, size_t Index);
int dnnl_memory_desc_create_with_tag(void **, int Rank, const int64_t *Sizes,
                                     int Type, int Tag);
int dnnl_eltwise_forward_primitive_desc_create(void **, void *Engine, int Pass,
                                               int Algorithm, void *From,
                                               void *To, float, float, void *);
int dnnl_primitive_create(void **, void *Description);
// NOLINTEND(readability-identifier-naming)

int main(void) {
  enum { Gpu = 2, Float = 3, Dense = 2, Inference = 96, Relu = 0x20 };
  const int64_t Sizes[12] = {1024};
  void *Engine, *Memory, *Description, *Primitive;
  return dnnl_engine_create(&Engine, Gpu, 0) ||
         dnnl_memory_desc_create_with_tag(&Memory, 1, Sizes, Float, Dense) ||
         dnnl_eltwise_forward_primitive_desc_create(&Description, Engine,
                                                    Inference, Relu, Memory,
                                                    Memory, 0, 0, NULL) ||
         dnnl_primitive_create(&Primitive, Description);
}
