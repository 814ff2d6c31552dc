#include <iostream>
#include <syclect/sycl.hpp>

// A library function: it runs wherever its caller's scope says.
int sum_of_squares(int count) {
  sycl::queue queue = syclect::current_queue();
  int *sum = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] {
    *sum = 0;
    for (int i = 1; i <= count; ++i)
      *sum += i * i;
  });
  queue.wait();
  int result = *sum;
  sycl::free(sum, queue);
  return result;
}

int main() {
  syclect::queue_scope scope("level_zero:gpu,cpu");
  std::cout << sum_of_squares(10) << '\n';

  sycl::device device = syclect::current_queue().get_device();
  auto fp64 = syclect::probe(device).get<syclect::info::probe::fp64>();
  std::cout << (fp64.value == true ? "fp64 works\n" : "no fp64\n");
}
