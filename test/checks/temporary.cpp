// RUN: %analyse %only=temporary %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

using Sizes = sycl::info::device::sub_group_sizes;

auto sizesOf(sycl::device D) { return D.get_info<Sizes>(); }
void wrong(sycl::device D, sycl::context C) {
  std::distance(D.get_info<Sizes>().begin(), D.get_info<Sizes>().end());
  // CHECK: :[[@LINE-1]]:37: warning: each query of 'sub_group_sizes' returns a new container, so this iterator does not belong with the other; keep the result in a variable [syclect-temporary]
  std::vector<size_t> Copy(sizesOf(D).cbegin(), sizesOf(D).cend());
  // CHECK: :[[@LINE-1]]:39: warning: {{.*}}does not belong
  std::count(std::begin(D.get_info<Sizes>()), std::end(D.get_info<Sizes>()), 8);
  // CHECK: :[[@LINE-1]]:14: warning: {{.*}}does not belong
  auto Kept = D.get_info<Sizes>();
  if (std::find(Kept.begin(), Kept.end(), 16) != D.get_info<Sizes>().end())
  // CHECK: :[[@LINE-1]]:70: warning: {{.*}}does not belong
    return;
  auto First = C.get_info<sycl::info::context::devices>().begin();
  // CHECK: :[[@LINE-1]]:59: warning: each query of 'devices' returns a new container, so this iterator dangles
}

struct Cache {
  std::vector<size_t> Kept;
  Cache(sycl::device D) : Kept(D.get_info<Sizes>()) {}
  const std::vector<size_t> &get() const { return Kept; }
};
void silent(sycl::device D, const Cache &C, std::vector<size_t> Out) {
  const auto &Kept = D.get_info<Sizes>();
  std::distance(Kept.begin(), Kept.end());
  std::distance(C.get().begin(), C.get().end());
  for (size_t Size : D.get_info<Sizes>())
    std::cout << Size;
  size_t First = *D.get_info<Sizes>().begin();
  size_t Last = *(D.get_info<Sizes>().end() - 1);
  std::copy_n(D.get_info<Sizes>().begin(), 1, Out.begin());
  std::equal(Out.begin(), Out.end(), D.get_info<Sizes>().begin());
}
