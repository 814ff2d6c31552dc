// Which handlers count as a guard, for all checks that take one.
// RUN: %analyse %only=unguarded %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

#define FREE(D) D.get_info<sycl::ext::intel::info::device::free_memory>()
void fallBack();
static void die(const char *Why) { std::puts(Why); std::exit(1); }

void exits(sycl::device D) try { FREE(D); } catch (const sycl::exception &E) {
  // CHECK: :[[@LINE-1]]:34: warning: 'free_memory' throws
  std::cerr << E.what() << " in " << __FILE__ << std::endl;
  std::exit(1);
}
void givesUp(sycl::device D, bool Verbose) {
  try { FREE(D); } catch (const std::exception &E) { die(E.what()); }
  // CHECK: :[[@LINE-1]]:9: warning: 'free_memory' throws
  try { FREE(D); } catch (...) { if (Verbose) std::puts("no"); std::terminate(); }
  // CHECK: :[[@LINE-1]]:9: warning: 'free_memory' throws
  try { FREE(D); } catch (...) { std::puts("no"); throw; }
  // CHECK: :[[@LINE-1]]:9: warning: 'free_memory' throws
  try { FREE(D); } catch (const sycl::exception &) { std::abort(); } catch (...) {}
  // CHECK: :[[@LINE-1]]:9: warning: 'free_memory' throws
}

int goesOn(sycl::device D, sycl::queue Q, bool Strict) {
  try { FREE(D); } catch (...) { std::puts("unknown"); }
  try { FREE(D); } catch (...) { return -1; }
  try { FREE(D); } catch (...) { if (Strict) std::exit(1); }
  try { FREE(D); } catch (...) { if (!Strict) return 0; std::exit(1); }
  try { FREE(D); } catch (...) { fallBack(); std::exit(0); }
  try { FREE(D); } catch (...) { Q.single_task([] {}).wait(); std::exit(0); }
  try { FREE(D); } catch (...) { for (int I = 0; I < 9; ++I) std::printf("%d", I * I); std::exit(0); }
  try { try { FREE(D); } catch (...) { throw; } } catch (...) {}
  return 0;
}

int main() {
  sycl::device D;
  try { FREE(D); } catch (...) { return 1; }
  // CHECK: :[[@LINE-1]]:9: warning: 'free_memory' throws
  try { FREE(D); } catch (...) { std::puts("unknown"); }
  try { FREE(D); } catch (const sycl::exception &E) { if (E.code() != sycl::errc::invalid) return 1; }
  for (int I = 0; I < 2; ++I)
    try { FREE(D); } catch (...) { continue; }
  fallBack();
  try { FREE(D); } catch (...) { std::puts("failed"); }
  // CHECK: :[[@LINE-1]]:9: warning: 'free_memory' throws
  return 0;
}
