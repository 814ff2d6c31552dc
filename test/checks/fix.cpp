// The safe fix-its give code that compiles, and that has no finding left.

// RUN: cp %s %t/a.cpp
// RUN: not %analyse -Xclang -fixit -Xclang -fix-what-you-can %t/a.cpp
// RUN: %analyse -Werror -Wno-deprecated-declarations %t/a.cpp

#include <sycl/sycl.hpp>

namespace di = sycl::info::device;

void run(sycl::queue Q, sycl::device D, sycl::event E, float *P) {
  std::string Name = Q.get_info<di::name>();
  auto End = E.get_info<sycl::info::event_profiling::command_end>();
  sycl::id<3> Sizes = D.get_info<di::max_work_item_sizes>();
  bool Profiles = D.get_info<di::queue_profiling>();
  sycl::id<2> Groups = D.get_info<di::ext_oneapi_max_work_groups_2d>();
  sycl::aligned_alloc_device(D.get_info<di::mem_base_addr_align>(), 64, Q);
  Q.single_task([=] { P[0] = P[1] * 0.1; });
}
