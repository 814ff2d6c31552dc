// RUN: %analyse %only=unguarded %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace intel = sycl::ext::intel::info::device;
using sycl::aspect;
using sycl::device;
constexpr aspect Free = aspect::ext_intel_free_memory;
#define FREE(D) D.get_info<intel::free_memory>()

void bare(device D) {
  D.get_info<intel::free_memory>();
  // CHECK: :[[@LINE-1]]:5: warning: 'free_memory' throws on a device without aspect 'ext_intel_free_memory'; test 'has(sycl::aspect::ext_intel_free_memory)' first [syclect-unguarded]
#if SYCL_EXT_INTEL_DEVICE_INFO >= 1
  D.get_info<intel::pci_address>();
  // CHECK: :[[@LINE-1]]:5: warning: 'pci_address'
#endif
  D.get_info<sycl::ext::oneapi::experimental::info::device::composite_device>();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}}aspect 'ext_oneapi_is_component'
}
void ofKernel(sycl::kernel K, device D) {
  K.get_info<sycl::ext::intel::info::kernel_device_specific::spill_memory_size>(D);
  // CHECK: :[[@LINE-1]]:5: warning: 'spill_memory_size'
}
bool has(device D, aspect A) { return D.has(A); }
void need(const device &D, std::initializer_list<aspect> All) {
  for (aspect A : All)
    if (!D.has(A))
      throw std::runtime_error("missing");
}
void wrongTests(device D, device Other, int Count) {
  if (D.has(aspect::ext_intel_gpu_slices))
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  if (!D.has(Free))
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  if (D.has(Free) || Count > 1)
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  if (D.is_gpu())
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  if (Other.has(Free))
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  if (has(D, aspect::fp64))
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  const bool Lacks = !D.has(Free);
  if (Lacks)
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  try {
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
  } catch (const std::runtime_error &) {
  }
  if (!D.has(Free))
    std::cerr << "no free memory\n";
  need(D, {aspect::fp64});
  FREE(D);
  // CHECK: :[[@LINE-1]]:3: warning: 'free_memory'
  if (D.has(Free))
    return;
  FREE(D);
  // CHECK: :[[@LINE-1]]:3: warning: 'free_memory'
}
static auto oneCallerForgets(device D) { return FREE(D); }
// CHECK: :[[@LINE-1]]:49: warning: 'free_memory'
void callers(device D) {
  if (D.has(Free))
    oneCallerForgets(D);
  oneCallerForgets(D);
}
template <class What> auto ask(device D) { return D.get_info<What>(); }
void throughTemplate(device D, sycl::queue Q) {
  ask<intel::device_id>(D);
  // CHECK: :[[@LINE-1]]:3: warning: 'device_id'
  if (D.has(aspect::ext_intel_gpu_slices))
    ask<intel::gpu_slices>(D);
  Q.submit([&](sycl::handler &) { FREE(D); });
  // CHECK: :[[@LINE-1]]:35: warning: 'free_memory'
}
template <class What> void show(device D, aspect A) { if (D.has(A)) D.get_info<What>(); }
void paired(device D) {
  show<intel::gpu_slices>(D, aspect::ext_intel_gpu_slices);
  show<intel::gpu_eu_count>(D, aspect::ext_intel_gpu_slices);
  // CHECK: :[[@LINE-1]]:3: warning: 'gpu_eu_count'
}
void record(const std::string &);
void logged(device D) {
  record(D.get_info<sycl::info::device::name>());
  FREE(D);
  // CHECK: :[[@LINE-1]]:3: warning: 'free_memory'
}
void listed(device D) {
  for (aspect Each : D.get_info<sycl::info::device::aspects>())
    switch (Each) {
    case Free:
      std::cout << "free: ";
      FREE(D);
      break;
    default:
      std::cout << "other: ";
      FREE(D);
      // CHECK: :[[@LINE-1]]:7: warning: 'free_memory'
    }
}
static void ifVerbose(device D, bool Verbose) { if (Verbose) FREE(D); }
// CHECK: :[[@LINE-1]]:62: warning: 'free_memory'
static void atLevel(device D, int Level) { if (Level > 0) FREE(D); }
// CHECK: :[[@LINE-1]]:59: warning: 'free_memory'
static bool Logs;
struct Monitor {
  bool Enabled;
  Monitor(bool Enabled) : Enabled(Enabled) {}
  void poll(device D) { if (Enabled) FREE(D); }
  // CHECK: :[[@LINE-1]]:38: warning: 'free_memory'
};
void flagsOfOtherMeaning(device D, int Count) {
  ifVerbose(D, D.has(Free));
  ifVerbose(D, Count > 1);
  atLevel(D, Count);
  Monitor(Count > 2).poll(D);
  Logs = Count > 3;
  Logs = Logs && Count < 9;
  if (Logs)
    FREE(D);
    // CHECK: :[[@LINE-1]]:5: warning: 'free_memory'
}
void complain(const char *Text) { fputs(Text, stderr); }
void onlyPrints(device D) {
  if (!D.has(Free))
    complain("none");
  if (__builtin_expect(!D.has(Free), 0))
    printf("none");
  [&] { if (!D.has(Free)) return; }();
  FREE(D);
  // CHECK: :[[@LINE-1]]:3: warning: 'free_memory'
}

// All that follows is silent.
void branches(device D, sycl::queue Q) {
  if (D.has(Free))
    FREE(D);
  if (!D.has(Free)) {
  } else
    FREE(D);
  D.has(Free) ? FREE(D) : 0;
  D.has(Free) && FREE(D) > 0;
  !D.has(Free) || FREE(D) > 0;
  if (D.is_gpu() && D.has(Free) == true)
    FREE(D);
  if (Q.get_device().has(Free))
    FREE(Q.get_device());
  const bool Saved = D.has(Free);
  [=] { return Saved ? FREE(D) : 0; }();
  auto Later = [&] { return FREE(D); };
  if (has(D, Free))
    Later();
  const auto All = D.get_info<sycl::info::device::aspects>();
  if (std::find(All.begin(), All.end(), Free) != All.end())
    FREE(D);
  if (D.get_backend() == sycl::backend::ext_oneapi_level_zero)
    FREE(D);
  using Type = decltype(FREE(D));
  (void)sizeof(FREE(D));
  if constexpr (sizeof(int) == 1)
    FREE(D);
  D.get_info<sycl::ext::codeplay::experimental::info::device::max_registers_per_work_group>();
}
void returns(device D) {
  if (!D.is_gpu() || !D.has(Free))
    return;
  FREE(D);
}
void continues(const std::vector<device> &All) {
  for (const device &D : All) {
    if (!D.has(Free))
      continue;
    FREE(D);
  }
}
#define REQUIRE(Test) do { if (!(Test)) return; } while (0)
void macroLeaves(device D) { REQUIRE(D.has(Free)); FREE(D); }
void asserts(device D) { assert(D.has(Free)); FREE(D); }
void exits(device D) { if (!D.has(Free)) std::exit(1); FREE(D); }
// Whatever its name, a helper in another file may end the program.
void fatal(const char *), warn(const char *), printAndStop(const char *);
void callsWarn(device D) { if (!D.has(Free)) warn("none"); FREE(D); }
void callsPrint(device D) { if (!D.has(Free)) printAndStop("none"); FREE(D); }
void callsFatal(device D) { if (!D.has(Free)) fatal("none"); FREE(D); }
void helperThrows(device D) { need(D, {aspect::fp64, Free}); FREE(D); }
void check(bool Holds) { if (!Holds) throw 1; }
void helperChecks(device D) { check(D.has(Free)); FREE(D); }
template <aspect A> void require(device D) { if (D.has(A)) return; throw 1; }
void templateThrows(device D) { require<Free>(D); FREE(D); }
template <class What, aspect A> auto maybe(device D) { return D.has(A) ? D.get_info<What>() : 0; }
void templateTests(device D) { maybe<intel::free_memory, Free>(D); }
bool testedElsewhere(device);
static void ifItHas(device D, bool Has = false) { if (Has) FREE(D); }
static void handsOn(device D, bool Has) { ifItHas(D, Has); }
static bool Found = false;
void flagsFromTheTest(device D) {
  ifItHas(D);
  handsOn(D, D.has(Free));
  if (D.has(Free)) {
    ifItHas(D, true);
    Found = true;
  }
}
void readsFlag(device D) { if (Found) FREE(D); }
extern bool SetElsewhere;
void unknown(device D, bool Flag) {
  if (SetElsewhere)
    FREE(D);
  if (testedElsewhere(D))
    FREE(D);
  if (Flag)
    FREE(D);
}
void catches(device D) {
  try { FREE(D); } catch (const sycl::exception &) {}
  try { FREE(D); } catch (std::exception &) {}
  try { FREE(D); } catch (...) {}
}
void functionTry(device D) try { FREE(D); } catch (...) {}
template <class F> void orNothing(F Ask) { try { Ask(); } catch (...) {} }
void orNothingLater(std::function<void()> Ask);
void wrapped(device D) {
  orNothing([&] { FREE(D); });
  orNothingLater([&] { FREE(D); });
}
static auto allCallersTest(device D) { return FREE(D); }
void goodCaller(device D) { if (D.has(Free)) allCallersTest(D); }
struct Saved {
  device D;
  bool Has;
  Saved(device D) : D(D), Has(D.has(Free)) {}
  auto get() { return Has ? FREE(D) : 0; }
};
struct Invariant {
  device D;
  Invariant(device D) : D(D) { if (!D.has(Free)) throw 1; }
  auto get() { return FREE(D); }
};
void selected() {
  sycl::queue Q(sycl::aspect_selector(Free));
  FREE(Q.get_device());
  device D(sycl::aspect_selector<Free>());
  FREE(D);
  device Scored([](const device &Each) { return Each.has(Free) ? 1 : -1; });
  FREE(Scored);
}
void filtered() {
  std::vector<device> Kept;
  for (const device &D : device::get_devices())
    if (D.has(Free))
      Kept.push_back(D);
  for (const device &D : Kept)
    FREE(D);
}
