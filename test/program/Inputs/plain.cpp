// One kernel of each kind that DPC++ names or splits in its own way.
#include <sycl/atomic_ref.hpp>
#include <sycl/detail/core.hpp>
#include <sycl/reduction.hpp>

namespace physics {
template <class T> struct Damp {
  T *Data;
  void operator()(sycl::id<1> I) const { Data[I] *= T(0.3); }
};
} // namespace physics

void square(sycl::queue &Queue, sycl::half *Data) {
  Queue.parallel_for(64, [=](sycl::id<1> I) { Data[I] *= Data[I]; });
}

void count(sycl::queue &Queue, long *Total) {
  Queue.single_task<class Count>([=] {
    ++sycl::atomic_ref<long, sycl::memory_order::relaxed,
                       sycl::memory_scope::device>(*Total);
  });
}

void tile(sycl::queue &Queue, float *Data) {
  Queue.parallel_for(sycl::nd_range<2>({64, 4}, {8, 4}),
                     [=](sycl::nd_item<2>)
                         [[sycl::reqd_work_group_size(8, 4),
                           sycl::reqd_sub_group_size(16)]] { *Data = 2; });
}

void sum(sycl::queue &Queue, float *Data) {
  Queue.parallel_for(64, sycl::reduction(Data, sycl::plus<>()),
                     [=](sycl::id<1> I, auto &Sum) { Sum += Data[I + 1]; });
}

int main() {
  sycl::queue Queue(sycl::gpu_selector_v);
  double *Data = nullptr;
  Queue.fill(Data, 1.0, 64);
  Queue.parallel_for(64, physics::Damp<double>{Data});
  if (Queue.get_device().has(sycl::aspect::fp16))
    square(Queue, nullptr);
}
