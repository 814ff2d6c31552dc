// Just enough of SYCL for tests of the plugin's mechanics, which would spend
// nearly all their time on the real headers.
#pragma once

namespace sycl {
inline namespace _V1 {

enum class aspect { fp64, online_compiler };

namespace info::platform {
struct name { using return_type = const char *; };
}
namespace info::device {
struct name { using return_type = const char *; };
struct global_mem_size { using return_type = unsigned long; };
struct max_compute_units { using return_type = unsigned; };
struct max_work_group_size { using return_type = unsigned long; };
struct is_compiler_available { using return_type = bool; };
}

class device {
public:
  template <class Descriptor>
  typename Descriptor::return_type get_info() const { return {}; }
  bool has(aspect) const { return true; }
};

template <int> struct range { range(unsigned long); };
template <int N> struct nd_range { nd_range(range<N>, range<N>); };

class queue {
public:
  template <class Name = void, class Kernel>
  void single_task(const Kernel &Body) { Body(); }
};

#ifdef TINY_WIDE
using real = double;
#else
using real = float;
#endif

} // namespace _V1
} // namespace sycl

#define TINY_VERSION 1
