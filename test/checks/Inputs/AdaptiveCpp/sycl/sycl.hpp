// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A stand-in for AdaptiveCpp's headers, with the traits that set them apart
/// from DPC++'s: the namespace, a get_info that takes any descriptor, and
/// SYCL 1.2.1's kernel_work_group.

#pragma once

namespace hipsycl::sycl {

using size_t = decltype(sizeof 0);

enum class aspect { cpu, gpu, fp64, queue_profiling };

template <int N> struct range {
  template <class... Extents> range(Extents...);
};
template <int N> struct nd_range {
  nd_range(range<N> Global, range<N> Local);
};

namespace info {
#define DESCRIPTOR(FAMILY, NAME, TYPE)                                         \
  namespace FAMILY {                                                           \
  struct NAME {                                                                \
    using return_type = TYPE;                                                  \
  };                                                                           \
  }
DESCRIPTOR(platform, version, const char *)
DESCRIPTOR(device, global_mem_size, unsigned long long)
DESCRIPTOR(device, max_work_group_size, size_t)
DESCRIPTOR(device, queue_profiling, bool)
DESCRIPTOR(event_profiling, command_end, unsigned long long)
DESCRIPTOR(kernel_device_specific, work_group_size, size_t)
DESCRIPTOR(kernel_work_group, work_group_size, size_t)
#undef DESCRIPTOR
} // namespace info

struct device {
  template <class P> typename P::return_type get_info() const;
  bool has(aspect) const;
};

struct event {
  template <class P> typename P::return_type get_info() const;
  template <class P> typename P::return_type get_profiling_info() const;
};

struct kernel {
  template <class P> typename P::return_type get_info() const;
  template <class P> typename P::return_type get_info(const device &) const;
  template <class P>
  typename P::return_type get_work_group_info(const device &) const;
};

struct queue {
  template <class P> typename P::return_type get_info() const;
  device get_device() const;
  template <class Name = void, class Kernel> event single_task(Kernel Body) {
    Body();
    return {};
  }
};

} // namespace hipsycl::sycl

#define __acpp_if_target_host(...) __VA_ARGS__

namespace sycl {
using namespace hipsycl::sycl;
}
namespace cl::sycl {
using namespace hipsycl::sycl;
}
