// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The doctor's examinations, from the hardware up to the program.

#ifndef SYCLECT_DOCTOR_EXAMINATIONS_H
#define SYCLECT_DOCTOR_EXAMINATIONS_H

#include "doctor/Doctor.h"

namespace syclect {

using Findings = std::vector<Finding>;

inline std::string fixForLibrary(const std::string &Name) {
  return "install " + Name + ", or add its folder to LD_LIBRARY_PATH";
}

/// Device nodes, and GPUs on the PCI bus that no driver shows.
void examineHardware(const Inventory &Machine, Findings &Found);

/// Drivers that are broken, missing or out of the loader's sight.
void examineDrivers(const Inventory &Machine, Findings &Found);

/// Libraries that the program lacks, and devices that its runtime does not
/// list.
void examineStack(const Resolution &Resolved, Findings &Found);

/// Masks, DPC++'s lists, the selector, and what the program itself asks for.
void examineChoices(const Resolution &Resolved, Findings &Found);

} // namespace syclect

#endif
