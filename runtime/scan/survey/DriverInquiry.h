// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Asks drivers for their devices, and judges what their failures prove.

#ifndef SYCLECT_SCAN_SURVEY_DRIVERINQUIRY_H
#define SYCLECT_SCAN_SURVEY_DRIVERINQUIRY_H

#include "scan/Scan.h"

namespace syclect {

/// Gives a report for each driver, which is empty if it did not answer, and
/// sets the drivers' faults. Each is asked in a process of its own.
Expected<std::vector<DriverReport>> askDrivers(Inventory &Machine);

/// Marks the drivers whose empty answer the kernel does not agree with.
void markDoubtfulDrivers(Inventory &Machine);

/// The outcome's message, with the first line that the work wrote to stderr.
std::string describeFailure(const Outcome &Result);

} // namespace syclect

#endif
