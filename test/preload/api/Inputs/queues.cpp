// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Uses <syclect/sycl.hpp> in the way that the first argument names.

#undef NDEBUG
#include <syclect/sycl.hpp>

#include <atomic>
#include <cassert>
#include <cstdio>
#include <map>
#include <thread>

using Arguments = std::vector<std::string>;
using sycl::info::device_type;
namespace ours = syclect::info::device;

static std::string nameOf(const sycl::device &Device) {
  return Device.get_info<sycl::info::device::name>();
}

static void list(const Arguments &) {
  for (const std::string &Filter : syclect::filter_strings())
    std::printf("%s %s\n", Filter.c_str(),
                nameOf(syclect::get_device(Filter)).c_str());
}

/// Each selection twice, and through the C API too.
static void select(const Arguments &Filters) {
  for (const std::string &Filter : Filters) {
    sycl::device First = syclect::get_device(Filter);
    sycl::device Second = syclect::get_device(Filter);
    assert(First == Second);
    assert(sycl::queue(syclect::get_context(First), Second).get_device() ==
           First);
    assert(syclect::identify(First) == syclect::device(Filter));
    std::printf("%s\n", nameOf(First).c_str());
  }
}

static void together(const Arguments &Filters) {
  std::vector<sycl::queue> Queues = syclect::get_queues(Filters);
  std::vector<sycl::queue> Again =
      syclect::get_queues(Arguments(Filters.rbegin(), Filters.rend()));
  for (size_t I = 0; I < Queues.size(); ++I) {
    assert(Queues[I].get_device() == syclect::get_device(Filters[I]));
    assert(Queues[I].get_context() == Queues[0].get_context());
    assert(Queues[I] == Again[Again.size() - 1 - I]);
  }
}

static void apart(const Arguments &Filters) {
  sycl::queue First = syclect::get_queue(Filters[0]);
  sycl::queue Second = syclect::get_queue(Filters[1]);
  assert(First.get_context() != Second.get_context());
  assert(First == syclect::get_queue(First.get_device()));
  assert(First == syclect::get_queues({Filters[0], First.get_device()})[1]);
}

static void tiles(const Arguments &Filters) {
  std::vector<sycl::device> Tiles = syclect::get_sub_devices(Filters[0]);
  assert(Tiles == syclect::get_sub_devices(Filters[0]));
  std::vector<sycl::queue> Queues = syclect::get_queues(Tiles);
  assert(Queues[0].get_context() == Queues[1].get_context());
  assert(syclect::get_context(Tiles[1]) != Queues[1].get_context());
}

static void scopes(const Arguments &) {
  auto Show = [](const char *When) {
    std::printf("%s: %s\n", When,
                nameOf(syclect::current_queue().get_device()).c_str());
  };
  Show("outside");
  try {
    syclect::queue_scope Outer("cpu");
    Show("outer");
    {
      syclect::queue_scope Inner(syclect::get_queue("gpu:1"));
      Show("inner");
      std::thread([&] { Show("another thread"); }).join();
    }
    Show("outer again");
    syclect::queue_scope Never("cuda");
  } catch (const sycl::exception &) {
    Show("after a throw");
  }
  std::optional<syclect::queue_scope> First(std::in_place, "cpu");
  std::optional<syclect::queue_scope> Second(std::in_place, "gpu:1");
  First.reset();
  Show("the outer ended first");
  Second.reset();
  assert(syclect::current_queue() == syclect::get_queue(sycl::device()));
}

static void properties(const Arguments &Filters) {
  using namespace sycl::property::queue;
  const std::string &Filter = Filters[0];
  sycl::queue Plain = syclect::get_queue(Filter);
  sycl::queue Ordered = syclect::get_queue(Filter, in_order());
  sycl::queue Both =
      syclect::get_queue(Filter, {enable_profiling(), in_order()});
  assert(Ordered.is_in_order() && !Plain.is_in_order());
  assert(Both.has_property<enable_profiling>() && Both != Ordered);
  assert(Ordered == syclect::get_queue(Filter, {in_order()}));
  assert(Plain == syclect::get_queue(Filter, sycl::property_list()));

  bool IsHandled = false;
  syclect::queue_scope Scope(
      Filter, [&](const sycl::exception_list &) { IsHandled = true; },
      in_order());
  sycl::queue Own = syclect::current_queue();
  assert(Own.is_in_order() && Own != Ordered &&
         Own.get_context() == Plain.get_context());
  Own.submit([](sycl::handler &Group) { Group.host_task([] { throw 1; }); });
  Own.wait_and_throw();
  syclect::queue_scope Inner(Filter, in_order());
  assert(IsHandled && syclect::current_queue() == Ordered);
  std::printf("%zu queues\n", syclect::count_queues().created);
}

static void counts(const Arguments &Filters) {
  for (const std::string &Filter : Filters)
    syclect::get_queue(Filter);
  auto Show = [](const char *What, syclect::queue_counts Counts) {
    std::printf("%s: %zu of %zu\n", What, Counts.created, Counts.available);
  };
  Show("all", syclect::count_queues());
  Show("opencl gpu",
       syclect::count_queues(sycl::backend::opencl, device_type::gpu));
  Show("cpu", syclect::count_queues({}, device_type::cpu));
  Show("cuda", syclect::count_queues(sycl::backend::ext_oneapi_cuda));
}

static void identifyAll(const std::vector<sycl::device> &Devices, int Depth) {
  for (const sycl::device &Device : Devices) {
    std::printf("%*s%s is %s\n", 2 * Depth, "", nameOf(Device).c_str(),
                syclect::identify(Device).get_info<ours::label>().c_str());
    identifyAll(syclect::get_sub_devices(Device), Depth + 1);
  }
}

/// Asks SYCL itself, as code that knows nothing of the filters would.
static void identify(const Arguments &) {
  identifyAll(sycl::device::get_devices(), 0);
}

static void ownTiles(const Arguments &Filters) {
  using namespace sycl::info;
  identifyAll(
      syclect::get_device(Filters[0])
          .create_sub_devices<partition_property::partition_by_affinity_domain>(
              partition_affinity_domain::numa),
      0);
}

/// Memory from one queue's context, used through the other.
static void compute(const sycl::queue &Owner, sycl::queue User, int Seed) {
  int *Values = sycl::malloc_shared<int>(16, Owner);
  User.parallel_for(sycl::nd_range<1>(16, 16),
                    [=](sycl::nd_item<1> Item) {
                      Values[Item.get_global_id(0)] =
                          Seed + int(Item.get_global_id(0));
                    })
      .wait();
  assert(Values[15] == Seed + 15);
  sycl::free(Values, Owner);
}

/// All threads race for the first device query, too.
static void threads(const Arguments &Filters) {
  constexpr int Count = 16;
  std::atomic<int> Ready = 0;
  std::vector<std::optional<sycl::queue>> Seen(Count);
  std::vector<std::thread> Threads;
  Threads.reserve(Count);
  for (int I = 0; I < Count; ++I)
    Threads.emplace_back([&, I] {
      for (++Ready; Ready < Count;)
        std::this_thread::yield();
      const std::string &Own = Filters[I % Filters.size()];
      syclect::device Ours = I % 4 ? syclect::identify(syclect::get_device(Own))
                                   : syclect::device(Own);
      for (int Round = 0; Round < 20; ++Round) {
        syclect::queue_scope Scope(Own);
        Seen[I] = syclect::current_queue();
        assert(syclect::identify(Seen[I]->get_device()) == Ours);
        compute(syclect::get_queue(Own), *Seen[I], I);
      }
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  for (int I = 0; I < Count; ++I)
    assert(*Seen[I] == *Seen[I % Filters.size()]);
  std::printf("%zu queues\n", syclect::count_queues().created);
}

static void halves(const Arguments &Filters) {
  sycl::device Whole = syclect::get_device(Filters[0]);
  std::vector<sycl::device> Cores = Whole.create_sub_devices<
      sycl::info::partition_property::partition_equally>(1);
  std::vector<sycl::queue> Queues = syclect::get_queues({Cores[0], Cores[1]});
  compute(Queues[0], Queues[1], 7);
  assert(syclect::identify(Cores[1]) == syclect::identify(Whole));
}

static void probe(const Arguments &Filters) {
  sycl::device Device = syclect::get_device(Filters[0]);
  if (Filters.size() > 1)
    Device = syclect::get_sub_devices(Device).at(std::stoul(Filters[1]));
  // Too late for this process, and so it must not steer the probe either.
  setenv("ZE_AFFINITY_MASK", "0", /*replace=*/1);
  auto Size =
      syclect::probe(Device).get<syclect::info::probe::sub_group_size>();
  assert(Size.source == syclect::origin::measured);
  std::printf("%s: sub-groups of %zu\n", nameOf(Device).c_str(), *Size.value);
}

template <class Ours, class Theirs>
static void compare(const sycl::device &Device) {
  static_assert(
      std::is_same_v<typename Ours::return_type, typename Theirs::return_type>);
  // DPC++ passes on the zero with which a driver says that it does not know.
  if (syclect::identify(Device).try_get_info<Ours>().value_or(
          typename Ours::return_type()) != Device.get_info<Theirs>())
    std::printf("%s differs\n", Ours::key);
}

template <int N> static void compareItemSizes(const sycl::device &Device) {
  auto Ours =
      syclect::identify(Device).get_info<ours::max_work_item_sizes<N>>();
  auto Theirs = Device.get_info<sycl::info::device::max_work_item_sizes<N>>();
  for (int I = 0; I < N; ++I)
    assert(Ours[I] == Theirs[I]);
}

static void descriptors(const Arguments &Filters) {
  sycl::device Device = syclect::get_device(Filters[0]);
#define COMPARE(Name) compare<ours::Name, sycl::info::device::Name>(Device)
  COMPARE(name);
  COMPARE(vendor);
  COMPARE(version);
  COMPARE(driver_version);
  COMPARE(vendor_id);
  COMPARE(max_compute_units);
  COMPARE(max_clock_frequency);
  COMPARE(max_work_item_dimensions);
  COMPARE(max_num_sub_groups);
  COMPARE(address_bits);
  COMPARE(mem_base_addr_align);
  COMPARE(global_mem_cache_line_size);
  COMPARE(partition_max_sub_devices);
  COMPARE(max_read_image_args);
  COMPARE(max_write_image_args);
  COMPARE(max_samplers);
  COMPARE(preferred_vector_width_char);
  COMPARE(preferred_vector_width_short);
  COMPARE(preferred_vector_width_int);
  COMPARE(preferred_vector_width_long);
  COMPARE(preferred_vector_width_half);
  COMPARE(preferred_vector_width_float);
  COMPARE(preferred_vector_width_double);
  COMPARE(native_vector_width_char);
  COMPARE(native_vector_width_short);
  COMPARE(native_vector_width_int);
  COMPARE(native_vector_width_long);
  COMPARE(native_vector_width_half);
  COMPARE(native_vector_width_float);
  COMPARE(native_vector_width_double);
  COMPARE(max_work_group_size);
  COMPARE(max_parameter_size);
  COMPARE(profiling_timer_resolution);
  COMPARE(image2d_max_width);
  COMPARE(image2d_max_height);
  COMPARE(image3d_max_width);
  COMPARE(image3d_max_height);
  COMPARE(image3d_max_depth);
  COMPARE(image_max_buffer_size);
  COMPARE(global_mem_size);
  COMPARE(global_mem_cache_size);
  COMPARE(local_mem_size);
  COMPARE(max_mem_alloc_size);
  COMPARE(is_available);
  COMPARE(error_correction_support);
  COMPARE(sub_group_sizes);
  compareItemSizes<1>(Device);
  compareItemSizes<2>(Device);
  compareItemSizes<3>(Device);
  std::puts("compared");
}

int main(int Count, char **Words) try {
  const std::map<std::string, void (*)(const Arguments &)> Cases{
      {"list", list},         {"descriptors", descriptors},
      {"select", select},     {"together", together},
      {"apart", apart},       {"tiles", tiles},
      {"scopes", scopes},     {"counts", counts},
      {"identify", identify}, {"own-tiles", ownTiles},
      {"threads", threads},   {"halves", halves},
      {"probe", probe},       {"properties", properties}};
  Cases.at(Words[1])({Words + 2, Words + Count});
} catch (const sycl::exception &Failure) {
  std::printf("%s: %s\n",
              Failure.code() == sycl::errc::invalid ? "invalid" : "runtime",
              Failure.what());
  return 1;
}
