// Code that is right on some devices only. It prints the sum of 0 to 63.

#include <sycl/sycl.hpp>

#include <cstdio>

template <int Lanes> class Sum;

template <int Lanes> void sum(sycl::queue &Queue, int *Result) {
  Queue.parallel_for<Sum<Lanes>>(
      sycl::nd_range<1>(Lanes, Lanes), [=](sycl::nd_item<1> Item) {
        int Value = static_cast<int>(Item.get_local_id(0));
        for (int Step = Lanes / 2; Step > 0; Step /= 2)
          Value += permute_group_by_xor(Item.get_sub_group(), Value, Step);
        if (Item.get_local_id(0) == 0)
          *Result = Value;
      });
  Queue.wait();
}

template <class T> struct Halve {
  T *Data;
  void operator()() const { *Data /= 2; }
};

int main() {
  sycl::queue Queue;
  int *Result = sycl::malloc_shared<int>(1, Queue);
  sum<4>(Queue, Result);
  sum<32>(Queue, Result);
  sum<64>(Queue, Result);
  std::printf("%d\n", *Result);

  using Ticket = sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                  sycl::memory_scope::system>;
  int *OnHost = sycl::malloc_host<int>(1, Queue);
  auto *OnDevice = sycl::malloc_device<sycl::half>(1, Queue);
  auto *Count = sycl::malloc_device<int>(1, Queue);
  *Count = 0;
  Queue.single_task<class HostTicket>([=] { ++Ticket(*OnHost); });
  Queue.single_task<class DeviceTicket>([=] { ++Ticket(*Count); });
  Queue.single_task(Halve<sycl::half>{OnDevice}).wait();
}
