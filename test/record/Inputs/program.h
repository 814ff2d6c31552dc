// Just enough of SYCL for whole programs that compile in an instant. It has an
// aspect for each case, so that one program can hold many.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace sycl {
enum class aspect { fp64, fp16, ASPECTS };
struct device {
  bool has(aspect) const;
};
struct queue {
  template <class Name = void, class F> void single_task(F Body) { Body(); }
};
} // namespace sycl

using sycl::aspect;
extern sycl::queue Q;
extern sycl::device Device;
extern float *Floats;
extern double *Doubles;

inline void inFloats() {
  Q.single_task([Data = Floats] { ++*Data; });
}
inline void inDoubles() {
  Q.single_task([Data = Doubles] { ++*Data; });
}
