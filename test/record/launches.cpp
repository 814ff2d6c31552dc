// Kernels in each form, their names, and the sizes that their launches fix.
//
// RUN: %record %s -o %t/record.o
// RUN: %expect %s %t/record.o
// RUN: syclect inspect %t/record.o | FileCheck %s

#include <sycl/sycl.hpp>

namespace ext = sycl::ext::oneapi::experimental;
using Item = sycl::nd_item<1>;

namespace app {
template <class T> struct Scale {
  T *Data;
  void operator()(double &OnHost) const { OnHost *= 0.1; }
  // CHECK: app::Scale<double> launches.cpp:[[#@LINE+1]] fp64
  void operator()(sycl::id<1> At) const { Data[At] *= 2; }
};
} // namespace app

struct Tiled {
  sycl::local_accessor<float, 2> Tile;
  void operator()(sycl::nd_item<2>) const {}
};
struct Tuned {
  void operator()(Item) const {}
  auto get(ext::properties_tag) const {
    return ext::properties{ext::sub_group_size<32>};
  }
};
struct Shared {
  void operator()(Item) const {}
};
template <class T> class Named;

template <class F>
void inGroups(sycl::queue &Q, size_t Size, size_t Local, F Body) {
  Q.parallel_for(sycl::nd_range<1>(Size, Local), Body);
}

template <class T> struct Solver {
  void step(sycl::queue &Q, T *Data) {
    // CHECK: Solver<float>::step launches.cpp:[[#@LINE+2]] nothing
    Q.submit([&](sycl::handler &Group) {
      Group.parallel_for(8, [=](auto At) { Data[At] += 1; });
    });
  }
  void neverCalled(sycl::queue &Q) {
    Q.single_task([] {});
  }
};

void forms(sycl::queue &Q, float *F, double *D, size_t Size) {
  // KERNEL app::Scale<float>:
  Q.parallel_for(Size, app::Scale<float>{F});
  // KERNEL app::Scale<double>: fp64
  Q.parallel_for(Size, app::Scale<double>{D});
  // KERNEL Solver<float>::step:
  Solver<float>().step(Q, F);
  // KERNEL Named<int>: fp64
  ext::single_task<Named<int>>(Q, [=] { D[0] = 1; });
  // KERNEL Enqueued: work_group=32
  ext::nd_launch<class Enqueued>(Q, sycl::nd_range<1>(Size, 32), [](Item) {});
  // KERNEL Configured: work_group=4x8
  ext::nd_launch<class Configured>(
      Q, ext::launch_config(sycl::nd_range<2>({Size, Size}, {4, 8})),
      [](sycl::nd_item<2>) {});
  // KERNEL Reduced: fp64
  Q.parallel_for<class Reduced>(
      Size, sycl::reduction(D, sycl::plus<>()),
      [=](sycl::id<1> At, auto &Sum) { Sum += F[At]; });
  // KERNEL Hierarchical: fp64?, work_group=4
  Q.submit([&](sycl::handler &Group) {
    Group.parallel_for_work_group<class Hierarchical>(
        sycl::range<1>(Size), sycl::range<1>(4), [=](sycl::group<1> All) {
          All.parallel_for_work_item([&](sycl::h_item<1>) { F[0] *= 0.1; });
        });
  });
  Q.submit(
      [&](sycl::handler &Group) { Group.host_task([=] { D[0] *= 0.1; }); });
  if constexpr (false)
    Q.single_task<class Discarded>([=] { D[0] = 1; });
}

void properties(sycl::queue &Q, sycl::nd_range<1> Any) {
  // KERNEL Given: work_group=16, sub_group=8, fp16
  Q.parallel_for<class Given>(
      Any,
      ext::properties{ext::work_group_size<16>, ext::sub_group_size<8>,
                      ext::device_has<sycl::aspect::fp16>},
      [](Item) {});
  // KERNEL Tuned: sub_group=32
  Q.parallel_for(Any, Tuned());
}

void exported(sycl::queue &Q, size_t Local) {
  // KERNEL Exported: work_group=64?
  Q.parallel_for<class Exported>(sycl::nd_range<1>(1024, Local), [](Item) {});
}

void sizes(sycl::queue &Q, size_t Size) {
  size_t Side = 16, Changed = 512;
  if (Size < 512)
    Changed = 64;
  sycl::range<2> Local(Side, Side * 2);
  // KERNEL Changing:
  Q.parallel_for<class Changing>(sycl::nd_range<1>(Size, Changed), [](Item) {});
  // KERNEL sizes: work_group=128
  inGroups(Q, Size, 128, [](Item) {});
  exported(Q, 64);
  // KERNEL Shared: work_group=32
  Q.parallel_for(sycl::nd_range<1>(Size, 256), Shared());
  Q.parallel_for(sycl::nd_range<1>(Size, 32), Shared());
  // KERNEL Tiled: work_group=16x32, local_memory=2048
  Q.submit([&](sycl::handler &Group) {
    sycl::nd_range<2> Whole({Size, Size}, Local);
    Group.parallel_for(Whole,
                       Tiled{sycl::local_accessor<float, 2>(Local, Group)});
  });
  // KERNEL Scratch: local_memory=4352@first
  Q.submit([&](sycl::handler &Group) {
    sycl::local_accessor<int> First(1024, Group); // @first
    sycl::local_accessor<char> Second(Side * Side, Group), Unknown(Size, Group),
        Unused(99, Group);
    Group.parallel_for<class Scratch>(sycl::nd_range<1>(Size, Size), [=](Item) {
      First[0] = Second[0] + Unknown[0];
    });
  });
}

void readSize(size_t **);
struct Option {
  size_t &Value;
  void parse();
};
void changedInPassing(sycl::queue &Q, size_t *OnDevice, bool Which) {
  size_t Copied = 8, Chosen = 8, Other = 8, Listed = 8, Aliased = 8, Read = 8;
  Q.memcpy(&Copied, OnDevice, sizeof Copied).wait();
  (Which ? Chosen : Other) = 16;
  size_t *List[] = {&Listed}, *Alias = &Aliased;
  readSize(List);
  Alias[0] = 16;
  size_t Parsed = 8;
  Option{Parsed}.parse();
  sycl::range<1> Stepped(8);
  ++Stepped;
  // KERNEL Copied:
  Q.parallel_for<class Copied>(sycl::nd_range<1>(64, Copied), [](Item) {});
  // KERNEL Chosen:
  Q.parallel_for<class Chosen>(sycl::nd_range<1>(64, Chosen), [](Item) {});
  // KERNEL Listed:
  Q.parallel_for<class Listed>(sycl::nd_range<1>(64, Listed), [](Item) {});
  // KERNEL Aliased:
  Q.parallel_for<class Aliased>(sycl::nd_range<1>(64, Aliased), [](Item) {});
  // KERNEL Parsed:
  Q.parallel_for<class Parsed>(sycl::nd_range<1>(64, Parsed), [](Item) {});
  // KERNEL Stepped:
  Q.parallel_for<class Stepped>(sycl::nd_range<1>(64, Stepped), [](Item) {});
  // KERNEL Read: work_group=8
  Other = std::max(Which ? Read : Other, Read);
  Q.parallel_for<class Read>(sycl::nd_range<1>(64, Read), [](Item) {});
}

void memory(sycl::queue &Q) {
  // HOST: usm_device_allocations@device
  sycl::malloc_device<float>(1, Q); // @device
  // HOST: usm_host_allocations
  sycl::aligned_alloc(64, 64, Q, sycl::usm::alloc::host);
  // HOST: usm_shared_allocations
  sycl::usm_allocator<int, sycl::usm::alloc::shared> Allocator(Q);
  // A vendor's query is for the checks to report, and is no need.
  using Free = sycl::ext::intel::info::device::free_memory;
  Q.get_device().get_info<Free>();
}

#include <sycl/ext/oneapi/work_group_static.hpp>

ext::work_group_static<float[64]> Histogram; // @static

void staticMemory(sycl::queue &Q, sycl::nd_range<1> Any) {
  // KERNEL InGroup: local_memory=98308
  Q.parallel_for<class InGroup>(Any, [](Item At) {
    sycl::ext::oneapi::group_local_memory<int>(At.get_group());
    sycl::ext::oneapi::group_local_memory_for_overwrite<float[24576]>(
        At.get_group());
  });
  // KERNEL Static: local_memory=256@static
  Q.parallel_for<class Static>(Any, [](Item) { Histogram[0] = Histogram[1]; });
}

void caps(sycl::queue &Q, size_t Size) {
  size_t Least = std::min<size_t>(Size, 768), Picked = Size > 96 ? 96 : Size,
         Most = std::max<size_t>(Size, 768);
  // KERNEL Least: work_group=768?
  Q.parallel_for<class Least>(sycl::nd_range<1>(Size, Least), [](Item) {});
  // KERNEL Picked: work_group=96?
  Q.parallel_for<class Picked>(sycl::nd_range<1>(Size, Picked), [](Item) {});
  // KERNEL Most:
  Q.parallel_for<class Most>(sycl::nd_range<1>(Size, Most), [](Item) {});
}
