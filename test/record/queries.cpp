// Each of SYCL's ways to ask about a feature, with DPC++'s own headers. With
// PRINT the same questions are only printed or insisted on.
//
// RUN: %record %s -o %t/adapts.o
// RUN: %expect %s %t/adapts.o
// RUN: %record %s -o %t/prints.o -DPRINT
// RUN: syclect inspect --json %t/prints.o | FileCheck %s
// CHECK: "adapts_to": []

#include <algorithm>
#include <iostream>
#include <iterator>
#include <sycl/sycl.hpp>

namespace info = sycl::info::device;

// KERNEL Counts: atomic64
class Counts;
struct Nothing {
  void operator()(sycl::nd_item<1>) const {}
};

int main(int Count, char **) {
  sycl::queue Q;
  sycl::device Device = Q.get_device();
  // KERNEL Nothing:
  auto Launch = [&](size_t Size) {
    Q.parallel_for(sycl::nd_range<1>(Size, Size), Nothing());
  };
  auto Sizes = Device.get_info<info::sub_group_sizes>();
  auto Aspects = Device.get_info<info::aspects>();
  bool HasHalves =
      std::any_of(Aspects.begin(), Aspects.end(),
                  [](sycl::aspect One) { return One == sycl::aspect::fp16; });
  bool HasDoubles = !Device.get_info<info::double_fp_config>().empty();
  size_t Group = Device.get_info<info::max_work_group_size>();
  size_t Local = Device.get_info<info::local_mem_size>();
  bool Fits = sycl::is_compatible<Counts>(Device);

#ifdef PRINT
  std::sort(Sizes.begin(), Sizes.end());
  std::copy(Sizes.begin(), Sizes.end(),
            std::ostream_iterator<size_t>(std::cout));
  for (size_t Size : Sizes)
    std::cout << Size << ' ';
  std::string Text = HasHalves ? "half" : "";
  Text += std::to_string(Local / 1024.0);
  std::cout << Text << std::boolalpha << HasDoubles << std::endl;
  for (auto One : {sycl::aspect::fp64, sycl::aspect::image})
    if (Device.has(One))
      std::cout << int(One);
  if (Group < 256 || !Fits)
    throw std::runtime_error("at most " + std::to_string(Group));
  if (std::find(Sizes.begin(), Sizes.end(), 16) == Sizes.end()) {
    std::cerr << Device.get_info<info::name>() << " will not do\n";
    return EXIT_FAILURE;
  }
  Launch(2 * Device.get_info<info::native_vector_width_double>());
#else
  // ADAPTS: sub_group
  if (std::find(Sizes.begin(), Sizes.end(), 16) != Sizes.end())
    Launch(Count);
  // ADAPTS: fp16
  if (HasHalves)
    Launch(Count);
  // ADAPTS: fp64
  if (HasDoubles)
    Launch(Count);
  // ADAPTS: work_group
  Launch(std::min<size_t>(Group, 256));
  // ADAPTS: local_memory
  size_t Tile = 1024;
  while (Tile * sizeof(float) > Local)
    Tile /= 2;
  Launch(Tile);
  // ADAPTS: atomic64
  if (Fits)
#endif
  Q.single_task<Counts>([]() [[sycl::device_has(sycl::aspect::atomic64)]] {});
}
