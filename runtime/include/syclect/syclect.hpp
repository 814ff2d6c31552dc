// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The C API for C++17, with typed descriptors as SYCL 2020 has them. It needs
/// no SYCL compiler. Link with -lsyclect.

#ifndef SYCLECT_SYCLECT_HPP
#define SYCLECT_SYCLECT_HPP

#include <syclect/syclect.h>

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

// Names follow SYCL's style.
// NOLINTBEGIN(readability-identifier-naming)

namespace syclect {
inline namespace v1 {

class SYCLECT_API exception : public std::runtime_error {
public:
  exception(syclect_status status, const char *message)
      : runtime_error(message), status_(status) {}
  syclect_status status() const noexcept { return status_; }

private:
  syclect_status status_;
};

enum class backend {
  other = SYCLECT_BACKEND_OTHER,
  level_zero = SYCLECT_BACKEND_LEVEL_ZERO,
  opencl = SYCLECT_BACKEND_OPENCL,
  cuda = SYCLECT_BACKEND_CUDA,
  hip = SYCLECT_BACKEND_HIP,
  native_cpu = SYCLECT_BACKEND_NATIVE_CPU,
};

enum class origin {
  unknown = SYCLECT_ORIGIN_UNKNOWN,
  reported = SYCLECT_ORIGIN_REPORTED,
  measured = SYCLECT_ORIGIN_MEASURED,
};

namespace info {

enum class device_type {
  cpu = SYCLECT_DEVICE_CPU,
  gpu = SYCLECT_DEVICE_GPU,
  accelerator = SYCLECT_DEVICE_ACCELERATOR,
  custom = SYCLECT_DEVICE_CUSTOM,
};

#define SYCLECT_DESCRIPTOR(descriptor, type)                                   \
  struct descriptor {                                                          \
    using return_type = type;                                                  \
    static constexpr const char *key = #descriptor;                            \
  }

namespace device {
SYCLECT_DESCRIPTOR(device_type, info::device_type);
SYCLECT_DESCRIPTOR(name, std::string);
SYCLECT_DESCRIPTOR(vendor, std::string);
SYCLECT_DESCRIPTOR(version, std::string);
SYCLECT_DESCRIPTOR(backend_version, std::string);
SYCLECT_DESCRIPTOR(driver_version, std::string);
SYCLECT_DESCRIPTOR(vendor_id, uint32_t);
SYCLECT_DESCRIPTOR(max_compute_units, uint32_t);
SYCLECT_DESCRIPTOR(max_clock_frequency, uint32_t);
SYCLECT_DESCRIPTOR(max_work_item_dimensions, uint32_t);
SYCLECT_DESCRIPTOR(max_num_sub_groups, uint32_t);
SYCLECT_DESCRIPTOR(address_bits, uint32_t);
SYCLECT_DESCRIPTOR(mem_base_addr_align, uint32_t);
SYCLECT_DESCRIPTOR(global_mem_cache_line_size, uint32_t);
SYCLECT_DESCRIPTOR(partition_max_sub_devices, uint32_t);
SYCLECT_DESCRIPTOR(max_read_image_args, uint32_t);
SYCLECT_DESCRIPTOR(max_write_image_args, uint32_t);
SYCLECT_DESCRIPTOR(max_samplers, uint32_t);
SYCLECT_DESCRIPTOR(preferred_vector_width_char, uint32_t);
SYCLECT_DESCRIPTOR(preferred_vector_width_short, uint32_t);
SYCLECT_DESCRIPTOR(preferred_vector_width_int, uint32_t);
SYCLECT_DESCRIPTOR(preferred_vector_width_long, uint32_t);
SYCLECT_DESCRIPTOR(preferred_vector_width_half, uint32_t);
SYCLECT_DESCRIPTOR(preferred_vector_width_float, uint32_t);
SYCLECT_DESCRIPTOR(preferred_vector_width_double, uint32_t);
SYCLECT_DESCRIPTOR(native_vector_width_char, uint32_t);
SYCLECT_DESCRIPTOR(native_vector_width_short, uint32_t);
SYCLECT_DESCRIPTOR(native_vector_width_int, uint32_t);
SYCLECT_DESCRIPTOR(native_vector_width_long, uint32_t);
SYCLECT_DESCRIPTOR(native_vector_width_half, uint32_t);
SYCLECT_DESCRIPTOR(native_vector_width_float, uint32_t);
SYCLECT_DESCRIPTOR(native_vector_width_double, uint32_t);
SYCLECT_DESCRIPTOR(max_work_group_size, size_t);
SYCLECT_DESCRIPTOR(max_parameter_size, size_t);
SYCLECT_DESCRIPTOR(profiling_timer_resolution, size_t);
SYCLECT_DESCRIPTOR(image2d_max_width, size_t);
SYCLECT_DESCRIPTOR(image2d_max_height, size_t);
SYCLECT_DESCRIPTOR(image3d_max_width, size_t);
SYCLECT_DESCRIPTOR(image3d_max_height, size_t);
SYCLECT_DESCRIPTOR(image3d_max_depth, size_t);
SYCLECT_DESCRIPTOR(image_max_buffer_size, size_t);
SYCLECT_DESCRIPTOR(global_mem_size, uint64_t);
SYCLECT_DESCRIPTOR(global_mem_cache_size, uint64_t);
SYCLECT_DESCRIPTOR(local_mem_size, uint64_t);
SYCLECT_DESCRIPTOR(max_mem_alloc_size, uint64_t);
SYCLECT_DESCRIPTOR(is_available, bool);
SYCLECT_DESCRIPTOR(error_correction_support, bool);
SYCLECT_DESCRIPTOR(sub_group_sizes, std::vector<size_t>);

/// In SYCL's order: the last dimension varies fastest, and is the one that
/// OpenCL and CUDA have first.
template <int Dimensions = 3> struct max_work_item_sizes {
  static_assert(Dimensions >= 1 && Dimensions <= 3,
                "a range has 1, 2 or 3 dimensions");
  using return_type = std::array<size_t, Dimensions>;
  static constexpr const char *key = "max_work_item_sizes";
};

// These are Syclect's own; the platform is given by its name.
SYCLECT_DESCRIPTOR(platform, std::string);
SYCLECT_DESCRIPTOR(backend, syclect::backend);
SYCLECT_DESCRIPTOR(label, std::string);
SYCLECT_DESCRIPTOR(filter_string, std::string);
SYCLECT_DESCRIPTOR(avoided, bool);
SYCLECT_DESCRIPTOR(id, std::string);
SYCLECT_DESCRIPTOR(uuid, std::string);
SYCLECT_DESCRIPTOR(pci_address, std::string);
SYCLECT_DESCRIPTOR(is_integrated, bool);
SYCLECT_DESCRIPTOR(numa_node, uint32_t);
} // namespace device

namespace probe {
SYCLECT_DESCRIPTOR(preferred_work_group_size_multiple, size_t);
SYCLECT_DESCRIPTOR(work_group_size, size_t);
SYCLECT_DESCRIPTOR(sub_group_size, size_t);
SYCLECT_DESCRIPTOR(sub_group_sizes, std::vector<size_t>);
SYCLECT_DESCRIPTOR(fp64, bool);
SYCLECT_DESCRIPTOR(fp16, bool);
// In floating-point operations and in bytes per second.
SYCLECT_DESCRIPTOR(fp32_throughput, uint64_t);
SYCLECT_DESCRIPTOR(fp64_throughput, uint64_t);
SYCLECT_DESCRIPTOR(memory_bandwidth, uint64_t);
} // namespace probe

#undef SYCLECT_DESCRIPTOR

} // namespace info

namespace detail {

/// False for a value that is unknown. Throws for any other failure.
inline bool known(syclect_status status) {
  if (status != SYCLECT_SUCCESS && status != SYCLECT_UNKNOWN_VALUE)
    throw exception(status, syclect_error_message());
  return status == SYCLECT_SUCCESS;
}

/// Reads a number or a list of them through one of the C API's pairs of
/// getters.
template <class T, class Handle, class GetOne, class GetMany>
std::optional<T> read(Handle handle, const char *key, GetOne get_one,
                      GetMany get_many) {
  if constexpr (std::is_scalar_v<T>) {
    uint64_t value = 0;
    if (!known(get_one(handle, key, &value)))
      return std::nullopt;
    return static_cast<T>(value);
  } else {
    const uint64_t *values = nullptr;
    size_t count = 0;
    if (!known(get_many(handle, key, &values, &count)))
      return std::nullopt;
    T list{};
    if constexpr (std::is_same_v<T, std::vector<size_t>>)
      list.resize(count);
    // A range of fewer dimensions has the fastest ones, which are the last.
    for (size_t i = 0; i < list.size(); ++i)
      list[i] = values[count - list.size() + i];
    return list;
  }
}

} // namespace detail

template <class T> struct reading {
  /// Empty exactly if the source is unknown.
  std::optional<T> value;
  origin source = origin::unknown;
  bool contradicts_driver = false;
  std::string note;
};

class probe_report {
public:
  /// Takes the handle over.
  explicit probe_report(syclect_report *handle)
      : handle_(handle, syclect_report_release) {}

  /// Takes a descriptor of info::probe.
  template <class Param> reading<typename Param::return_type> get() const {
    syclect_origin source = SYCLECT_ORIGIN_UNKNOWN;
    bool contradicts = false;
    const char *note = "";
    detail::known(syclect_report_get_origin(handle_.get(), Param::key, &source,
                                            &contradicts, &note));
    return {detail::read<typename Param::return_type>(
                handle_.get(), Param::key, syclect_report_get_number,
                syclect_report_get_numbers),
            static_cast<origin>(source), contradicts, note};
  }

private:
  std::shared_ptr<syclect_report> handle_;
};

struct probe_options {
  bool no_cache = false;
  /// Zero stands for the default.
  std::chrono::duration<uint32_t> timeout{};
};

class device {
public:
  explicit device(const syclect_device *handle) : handle_(handle) {}

  /// Takes a dpctl filter string: "opencl:gpu:0", "gpu,cpu".
  explicit device(const std::string &filter) {
    detail::known(syclect_select_device(filter.c_str(), &handle_));
  }

  /// Those that the plan keeps, in the order in which the program sees them.
  static std::vector<device> get_devices() {
    const syclect_device *const *handles = nullptr;
    size_t count = 0;
    detail::known(syclect_get_devices(&handles, &count));
    return std::vector<device>(handles, handles + count);
  }

  std::vector<device> get_parts() const {
    const syclect_device *const *handles = nullptr;
    size_t count = 0;
    detail::known(syclect_device_get_parts(handle_, &handles, &count));
    return std::vector<device>(handles, handles + count);
  }

  /// Empty if the driver did not tell.
  template <class Param>
  std::optional<typename Param::return_type> try_get_info() const {
    using T = typename Param::return_type;
    if constexpr (std::is_same_v<T, std::string>) {
      const char *text = nullptr;
      if (!detail::known(syclect_device_get_string(handle_, Param::key, &text)))
        return std::nullopt;
      return text;
    } else {
      return detail::read<T>(handle_, Param::key, syclect_device_get_number,
                             syclect_device_get_numbers);
    }
  }

  /// Throws if the driver did not tell.
  template <class Param> typename Param::return_type get_info() const {
    if (auto value = try_get_info<Param>())
      return *std::move(value);
    throw exception(SYCLECT_UNKNOWN_VALUE, syclect_error_message());
  }

  /// Takes a name in sycl::aspect. Empty if the driver did not tell.
  std::optional<bool> try_has(const std::string &aspect) const {
    bool value = false;
    if (!detail::known(syclect_device_has(handle_, aspect.c_str(), &value)))
      return std::nullopt;
    return value;
  }

  /// True only if the driver says so.
  bool has(const std::string &aspect) const {
    return try_has(aspect).value_or(false);
  }

  const syclect_device *handle() const noexcept { return handle_; }
  friend bool operator==(device a, device b) { return a.handle_ == b.handle_; }
  friend bool operator!=(device a, device b) { return a.handle_ != b.handle_; }

private:
  const syclect_device *handle_ = nullptr;
};

inline probe_report probe(device target, probe_options options = {}) {
  syclect_report *report = nullptr;
  detail::known(syclect_probe(target.handle(),
                              options.no_cache ? SYCLECT_PROBE_NO_CACHE : 0,
                              options.timeout.count(), &report));
  return probe_report(report);
}

inline std::string explain() {
  const char *text = nullptr;
  detail::known(syclect_explain(&text));
  return text;
}

/// See syclect_prefer.
inline void prefer(const std::string &preferences) {
  detail::known(syclect_prefer(preferences.c_str()));
}

} // namespace v1
} // namespace syclect

// NOLINTEND(readability-identifier-naming)

#endif
