// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The program's own libraries, and what its SYCL runtime makes of the drivers.

#include "doctor/Examinations.h"
#include "elf/Linker.h"

namespace syclect {

static Finding findingFor(const StackFault &Fault) {
  switch (Fault.What) {
  case StackFault::Adapter: {
    std::string Lacked = missingLibraryIn(Fault.Cause);
    return {"adapter", Fault.Cause,
            Lacked.empty()
                ? "install that adapter anew, in the runtime's own release"
                : fixForLibrary(Lacked)};
  }
  case StackFault::OldLoader:
    return {"old-loader", Fault.Cause,
            "install a newer libze_loader.so.1 (the package libze1 or "
            "level-zero), or put one on LD_LIBRARY_PATH"};
  case StackFault::MixedReleases:
    return {"mixed-releases", Fault.Cause,
            "take the other release's folder out of LD_LIBRARY_PATH; its "
            "setvars.sh or module puts it there"};
  case StackFault::Selector:
    return {"runtime", Fault.Cause,
            "link the program with Syclect, or start it with 'syclect run'",
            /*IsFault=*/false};
  case StackFault::Fewer:
    return {"runtime", Fault.Cause,
            "run the program with SYCL_UR_TRACE=1 or ACPP_DEBUG_LEVEL=3 to see "
            "what its runtime loads"};
  case StackFault::Other:
    break;
  }
  return {"runtime", Fault.Cause,
          "select these devices by type, since their labels may differ from "
          "Syclect's",
          /*IsFault=*/false};
}

void examineStack(const Resolution &Resolved, Findings &Found) {
  for (const std::string &Name : Resolved.Work.MissingLibraries)
    Found.push_back({"library",
                     "the program needs " + Name +
                         ", which the dynamic linker would not find",
                     fixForLibrary(Name)});
  for (const StackFault &Fault : Resolved.Machine.StackFaults)
    if (Fault.What != StackFault::Selector || !Resolved.Decision.kept().empty())
      Found.push_back(findingFor(Fault));
}

} // namespace syclect
