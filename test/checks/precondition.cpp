// RUN: %analyse %only=precondition %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace info = sycl::info;
using Parent = info::device::parent_device;
using End = info::event_profiling::command_end;
using sycl::property::queue::enable_profiling;
using sycl::property::queue::in_order;

void roots() {
  sycl::queue Q;
  Q.get_device().get_info<Parent>();
  // CHECK: :[[@LINE-1]]:18: warning: 'parent_device' throws for a root device, and this is one; test 'partition_type_property' first [syclect-precondition]
  Q.get_info<info::queue::device>().get_info<Parent>();
  // CHECK: :[[@LINE-1]]:37: warning: 'parent_device'
  sycl::device D(sycl::gpu_selector_v);
  D.get_info<Parent>();
  // CHECK: :[[@LINE-1]]:5: warning: 'parent_device'
  sycl::queue(D).get_device().get_info<Parent>();
  // CHECK: :[[@LINE-1]]:31: warning: 'parent_device'
  for (const auto &Each : sycl::device::get_devices())
    Each.get_info<Parent>();
    // CHECK: :[[@LINE-1]]:10: warning: 'parent_device'
  sycl::platform().get_devices()[0].get_info<Parent>();
  // CHECK: :[[@LINE-1]]:37: warning: 'parent_device'
}

auto endOf(const sycl::event &E) { return E.get_profiling_info<End>(); }
sycl::queue makeQueue() { return sycl::queue(sycl::default_selector_v); }
void profiling(sycl::device D) {
  sycl::queue Q(D, in_order());
  auto E = Q.single_task([] {});
  E.get_profiling_info<End>();
  // CHECK: :[[@LINE-1]]:5: warning: 'get_profiling_info' throws, because the event's queue does not profile; construct the queue with 'sycl::property::queue::enable_profiling' [syclect-precondition]
  endOf(makeQueue().submit([](sycl::handler &) {}));
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}does not profile
  std::vector<sycl::event> All;
  for (int I = 0; I < 3; ++I)
    All.push_back(Q.memset(nullptr, 0, 0));
  for (auto &Each : All)
    Each.get_profiling_info<End>();
    // CHECK: :[[@LINE-1]]:10: warning: {{.*}}does not profile
  sycl::event Empty;
  Empty.get_profiling_info<End>();
  // CHECK: :[[@LINE-1]]:9: warning: {{.*}}because this event is default-constructed
}
class Timer {
  std::unique_ptr<sycl::queue> Q;
  sycl::event Last;

public:
  Timer(sycl::device D) { Q = std::make_unique<sycl::queue>(D); }
  void run() { Last = Q->single_task([] {}); }
  auto read() { return Last.get_profiling_info<End>(); }
  // CHECK: :[[@LINE-1]]:29: warning: {{.*}}does not profile
};
sycl::queue Global;
auto timeGlobal() { return Global.single_task([] {}).get_profiling_info<End>(); }
// CHECK: :[[@LINE-1]]:54: warning: {{.*}}does not profile

template <class Name> sycl::kernel kernelOf(sycl::context C) {
  const auto Id = sycl::get_kernel_id<Name>();
  return sycl::get_kernel_bundle<sycl::bundle_state::executable>(C).get_kernel(Id);
}
void kernels(sycl::context C, sycl::device D) {
  auto K = kernelOf<class Add>(C);
  K.get_info<info::kernel::num_args>();
  // CHECK: :[[@LINE-1]]:5: warning: 'num_args' throws for a kernel that is written in C++
  K.get_info<info::kernel_device_specific::global_work_size>(D);
  // CHECK: :[[@LINE-1]]:5: warning: 'global_work_size' throws unless the kernel is built in or the device is custom
  if (D.has(sycl::aspect::custom))
    K.get_info<info::kernel_device_specific::global_work_size>(D);
}

// All that follows is silent.
static void callback(sycl::queue &Q) { Q.get_device().get_info<Parent>(); }
auto *Registered = callback;
void unknownOrigin(sycl::device D, sycl::queue Q, sycl::event E, sycl::kernel K, sycl::context C) {
  D.get_info<Parent>();
  Q.get_device().get_info<Parent>();
  sycl::queue(D).get_device().get_info<Parent>();
  C.get_devices()[0].get_info<Parent>();
  E.get_profiling_info<End>();
  Q.single_task([] {}).get_profiling_info<End>();
  K.get_info<info::kernel::num_args>();
}
void guarded() {
  sycl::device D;
  if (D.get_info<info::device::partition_type_property>() != info::partition_property::no_partition)
    D.get_info<Parent>();
  try { D.get_info<Parent>(); } catch (const sycl::exception &) {}
  sycl::queue Q;
  if (Q.has_property<enable_profiling>())
    Q.single_task([] {}).get_profiling_info<End>();
}
void replace(sycl::queue &Q) { Q = sycl::queue(enable_profiling()); }
void replaceElsewhere(sycl::queue &Q);
void profiled(bool Wanted, sycl::device D, const sycl::property_list &Given) {
  sycl::queue A(D, {in_order(), enable_profiling()});
  sycl::property_list List;
  if (Wanted)
    List = {enable_profiling()};
  sycl::queue B(D, List), C(D, Given), E, F, G;
  sycl::queue H(D, Wanted ? sycl::property_list{enable_profiling()} : sycl::property_list{});
  sycl::queue I = Wanted ? A : sycl::queue();
  auto J = std::make_shared<sycl::queue>(D, enable_profiling());
  if (Wanted)
    E = A;
  replace(F);
  replaceElsewhere(G);
  endOf(A.single_task([] {}));
  endOf(B.single_task([] {}));
  endOf(C.single_task([] {}));
  endOf(E.single_task([] {}));
  endOf(F.single_task([] {}));
  endOf(G.single_task([] {}));
  endOf(H.single_task([] {}));
  endOf(I.single_task([] {}));
  endOf(J->single_task([] {}));
  sycl::event Later, Captured;
  Later = A.single_task([] {});
  [&] { Captured = Later; }();
  endOf(Later);
  endOf(Captured);
}
enum Mode { Plain, Timed };
void step(sycl::queue Q, Mode How) {
  auto E = Q.single_task([] {});
  if (How == Timed)
    E.get_profiling_info<End>();
}
void steps() {
  step(sycl::queue(), Plain);
  step(sycl::queue(enable_profiling()), Timed);
}
class SetElsewhere {
  sycl::event Last;

public:
  SetElsewhere() {}
  void run();
  auto read() { return Last.get_profiling_info<End>(); }
};
