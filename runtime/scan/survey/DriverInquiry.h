// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Asks drivers for their devices, and judges what their failures prove.

#ifndef SYCLECT_SCAN_SURVEY_DRIVERINQUIRY_H
#define SYCLECT_SCAN_SURVEY_DRIVERINQUIRY_H

#include "model/MachineFields.h"
#include "support/Process.h"

namespace syclect {

/// What the process for one driver answers.
struct DriverReport {
  std::vector<Device> Devices;
  /// The libraries that were loaded by the end.
  std::vector<std::string> Files;
  /// The names of those that the driver read.
  std::vector<std::string> Variables;
  /// As in Driver and IcdLoader.
  std::map<std::string, Backend> MaskReaders;
  std::vector<std::string> LoaderBorrows;
};

template <class Visitor> void forEachField(DriverReport &Value, Visitor Visit) {
  Visit("devices", Value.Devices);
  Visit("files", Value.Files);
  Visit("variables", Value.Variables);
  Visit("mask_readers", Value.MaskReaders);
  Visit("loader_borrows", Value.LoaderBorrows);
}

/// Gives a report for each driver, which is empty if it did not answer, and
/// sets the drivers' faults. Each is asked in a process of its own.
Expected<std::vector<DriverReport>> askDrivers(Inventory &Machine);

/// Marks the drivers whose empty answer the kernel does not agree with.
void doubtEmptyAnswers(Inventory &Machine);

/// The outcome's message, with the first line that the work wrote to stderr.
std::string describeFailure(const Outcome &Result);

} // namespace syclect

#endif
