// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The helper's side of a job. Only executables may link it.

#ifndef SYCLECT_SUPPORT_SUPERVISOR_H
#define SYCLECT_SUPPORT_SUPERVISOR_H

#include "support/Process.h"
#include "support/Wire.h"

#include <functional>

namespace syclect {

/// Returns main's status. Work is given the job's input. It runs in a process
/// of its own, which is killed when the deadline passes or the caller goes
/// away.
int serveJob(
    const std::function<Expected<std::string>(const std::string &)> &Work);

/// The same, with the input and the answer in the form of Wire.h.
template <class Order, class Answer>
int serveJob(Expected<Answer> (*Work)(const Order &)) {
  return serveJob([Work](const std::string &Input) -> Expected<std::string> {
    std::optional<Order> Given = fromWire<Order>(Input);
    if (!Given)
      return Error{"the helper belongs to another version of Syclect"};
    Expected<Answer> Result = Work(*Given);
    return Result ? Expected(toWire(*Result)) : Result.error();
  });
}

} // namespace syclect

#endif
