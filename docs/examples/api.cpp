#include <iostream>
#include <syclect/syclect.hpp>

namespace info = syclect::info;

int main() {
  for (syclect::device device : syclect::device::get_devices()) {
    auto [z, y, x] = device.get_info<info::device::max_work_item_sizes<3>>();
    std::cout << device.get_info<info::device::filter_string>() << ": items "
              << z << " x " << y << " x " << x << '\n';

    auto size = syclect::probe(device).get<info::probe::sub_group_size>();
    if (size.source == syclect::origin::measured)
      std::cout << "  sub-groups of " << *size.value << '\n';
  }
}
