// The attributes that upstream Clang does not know, in each place and spelling.
//
// RUN: %record %s -o %t/record.o
// RUN: %expect %s %t/record.o

#include <sycl/sycl.hpp>

using Item = sycl::nd_item<1>;
#define SUB_GROUP(N) [[sycl::reqd_sub_group_size(N)]]
#define WIDTH 0x10u

constexpr int Lanes = 4;
enum { Rows = 4 };
struct Wide {
  static constexpr int Lanes = 32;
};
constexpr int lanes() { return 16; }

struct Before {
  [[sycl::reqd_sub_group_size(8)]] [[sycl::reqd_work_group_size(64)]] void
  operator()(Item) const {}
  [[sycl::reqd_sub_group_size(4)]] void other() const;
};
struct OutOfLine {
  [[sycl::reqd_sub_group_size(16)]] void operator()(Item) const;
};
void OutOfLine::operator()(Item) const {}
struct Plain {
  void operator()(Item) const {}
};
template <class Config, int Rows> struct Configured {
  [[sycl::reqd_sub_group_size(Config::Lanes),
    sycl::reqd_work_group_size(Rows)]] void
  operator()(Item) const {}
};

template <int Lanes, sycl::aspect... Aspects>
void generic(sycl::queue &Q, sycl::nd_range<1> Any) {
  constexpr int Twice = 2 * Lanes;
  Q.parallel_for(Any,
                 [](auto) SUB_GROUP(Lanes) [[sycl::reqd_work_group_size(Twice),
                                             sycl::device_has(Aspects...)]] {});
}

#define LAUNCH(Name) Q.parallel_for<class Name>

void launch(sycl::queue &Q, sycl::nd_range<1> Any, sycl::nd_range<3> Cube) {
  constexpr int Lanes = 8;
  // KERNEL Sycl: sub_group=16
  LAUNCH(Sycl)(Any, [](Item) [[sycl::reqd_sub_group_size(16)]] {});
  // KERNEL Intel: sub_group=8
  LAUNCH(Intel)(Any,
                [](Item) noexcept [[intel::reqd_sub_group_size(Lanes)]] {});
  // KERNEL Gnu: sub_group=16, work_group=1x2x4
  LAUNCH(Gnu)(Cube, [](auto) __attribute__((intel_reqd_sub_group_size(WIDTH),
                                            reqd_work_group_size(1, 2, 4))) {});
  // KERNEL Old: work_group=2x4x12
  LAUNCH(Old)(Cube, [](auto) [[cl::reqd_work_group_size(2, Rows, 12)]] {});
  // KERNEL Using: sub_group=32
  LAUNCH(Using)(Any, [](Item) [[using sycl: reqd_sub_group_size(32)]] {});
  // KERNEL Has: fp64, atomic64
  LAUNCH(Has)(Any, [](Item) [[sycl::device_has(sycl::aspect::fp64,
                                               sycl::aspect::atomic64)]] {});
  // KERNEL HasNone:
  LAUNCH(HasNone)(Any, [](Item) [[sycl::device_has()]] {});
  // KERNEL Hint:
  LAUNCH(Hint)(Any, [](Item) [[sycl::work_group_size_hint(8)]] {});
  // What is not a plain number or name is left to the device image.
  // KERNEL Sum: work_group?
  LAUNCH(Sum)(Cube, [](auto) [[sycl::reqd_work_group_size(2, Rows + 1, 2)]] {});
  // KERNEL Member: sub_group?
  LAUNCH(Member)(Any, [](Item) SUB_GROUP(Wide::Lanes) {});
  // KERNEL Call: sub_group?
  LAUNCH(Call)(Any, [](Item) SUB_GROUP(lanes()) {});

  // KERNEL Before: sub_group=8, work_group=64
  Q.parallel_for(Any, Before());
  // KERNEL OutOfLine: sub_group=16
  Q.parallel_for(Any, OutOfLine());
  // KERNEL Plain:
  Q.parallel_for(Any, Plain());
  // KERNEL Configured<Wide, 2>: sub_group?, work_group=2
  Q.parallel_for(Any, Configured<Wide, 2>());
  // KERNEL generic<8>: sub_group=8, work_group=16
  generic<8>(Q, Any);
  // KERNEL generic<16, sycl::aspect::fp16>: sub_group=16, work_group=32, fp16
  generic<16, sycl::aspect::fp16>(Q, Any);
}
