// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The table of information descriptors, which get_info and its kin take.

#ifndef SYCLECT_MODEL_DESCRIPTORS_H
#define SYCLECT_MODEL_DESCRIPTORS_H

#include <span>
#include <string>
#include <string_view>

namespace syclect {

enum class DescriptorStatus {
  /// In SYCL 2020.
  Current,
  /// In SYCL 2020, which deprecates it.
  Deprecated,
  /// In SYCL 1.2.1 only, though some implementations still take it.
  Removed,
  /// A vendor's or a Khronos extension.
  Extension,
  DeprecatedExtension,
};

enum class DescriptorUnit {
  None,
  Bits,
  Bytes,
  BytesPerSecond,
  Megahertz,
  Nanoseconds
};

struct Descriptor {
  /// The namespace below sycl: "info::device", "ext::intel::info::device".
  std::string_view Scope;
  std::string_view Name;
  /// Without "std::" and "sycl::": "vector<size_t>". N stands for the
  /// descriptor's own template argument: "range<N>".
  std::string_view Type;
  DescriptorStatus Status = DescriptorStatus::Current;
  DescriptorUnit Unit = DescriptorUnit::None;
  /// The aspect without which the query throws; empty if there is none.
  std::string_view Aspect;
  /// Another descriptor's full name, or a call; empty if nothing replaces it.
  std::string_view Replacement;
  /// The feature that the answer tells about, so that a program that asks may
  /// adapt to it. It is named as in a Need, or is AnyAspect; empty for none.
  std::string_view Feature;
  static constexpr std::string_view AnyAspect = "*";

  /// "info::device::name".
  std::string fullName() const;
  /// The innermost namespace, which tells what answers the query: "device",
  /// "event_profiling", "kernel_device_specific".
  std::string_view family() const;
  /// The class that answers it: "device", "event", "kernel".
  std::string_view owner() const;
};

/// Those of one namespace are adjacent, SYCL 2020's in the specification's
/// order.
std::span<const Descriptor> descriptors();

const Descriptor *findDescriptor(std::string_view Scope, std::string_view Name);

} // namespace syclect

#endif
