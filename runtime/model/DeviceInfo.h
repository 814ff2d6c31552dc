// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// All that is known of a device, by the names in sycl::info::device.

#ifndef SYCLECT_MODEL_DEVICEINFO_H
#define SYCLECT_MODEL_DEVICEINFO_H

#include "model/Device.h"

namespace syclect {

/// Nothing if the driver did not tell. Enumerations come as their enumerators'
/// names, and lists of them as one text with spaces between.
std::optional<DescriptorValue> descriptorOf(const Device &Entry,
                                            std::string_view Name);

} // namespace syclect

#endif
