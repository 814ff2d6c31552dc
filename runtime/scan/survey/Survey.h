// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The whole scan: find the drivers, ask each in a process of its own, and
/// make one inventory of their answers.

#ifndef SYCLECT_SCAN_SURVEY_SURVEY_H
#define SYCLECT_SCAN_SURVEY_SURVEY_H

#include "scan/Scan.h"
#include "scan/drivers/Scanner.h"

namespace syclect {

Discovery discoverDrivers(const SurveyOrder &Order);

Expected<Snapshot> survey(const SurveyOrder &Order);

} // namespace syclect

#endif
