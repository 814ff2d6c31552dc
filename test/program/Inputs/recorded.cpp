#include <sycl/detail/core.hpp>

void scale(sycl::queue &Queue, float *Data) {
  sycl::nd_range<1> Range(256, 128);
  Queue.parallel_for<class Scale>(Range, [=](sycl::nd_item<1> Item) {
    float &Value = Data[Item.get_global_id(0)];
    Value *= 0.1;
  });
}

// The host pass, which the plugin reads, does not see this double.
void relax(sycl::queue &Queue, float *Data) {
  Queue.parallel_for<class Relax>(64, [=](sycl::id<1> I) {
    Data[I] /= 3;
#ifdef __SYCL_DEVICE_ONLY__
    Data[I] *= 0.1;
#endif
  });
}
