// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Work done in helper processes, in parallel and with a deadline. It is safe
/// inside a host program: no threads, no fork, no signal handlers, and no
/// reliance on SIGCHLD or on the standard streams.

#ifndef SYCLECT_SUPPORT_PROCESS_H
#define SYCLECT_SUPPORT_PROCESS_H

#include "support/Expected.h"

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace syclect {

struct Job {
  /// The helper's path, then its arguments. Its main must call serveJob.
  std::vector<std::string> Arguments;
  /// Changes to the environment; a variable without a value is removed.
  std::map<std::string, std::optional<std::string>> Variables;
  std::chrono::milliseconds Deadline{10000};
};

struct Outcome {
  enum Kind {
    Answered,
    /// The work returned an Error, whose text is the Message.
    Failed,
    Crashed,
    Hung,
    /// Something called exit before there was an answer.
    Exited,
    /// The helper itself did not run: our fault or the system's.
    NotRun,
  };
  Kind What = NotRun;
  std::string Answer;
  /// Why there is no answer: "crashed (SIGSEGV)", "gave no answer in 10 s".
  std::string Message;
  /// The beginning of what the work printed on each stream.
  std::string Stdout;
  std::string Stderr;
};

template <class Visitor> void forEachField(Outcome &Value, Visitor Visit) {
  Visit("kind", Value.What);
  Visit("answer", Value.Answer);
  Visit("message", Value.Message);
  Visit("stdout", Value.Stdout);
  Visit("stderr", Value.Stderr);
}

/// The socket on which a helper reports its Outcome.
inline constexpr int JobChannel = 3;

/// Runs all jobs at once. OnDone is told of each as it ends.
std::vector<Outcome>
runJobs(const std::vector<Job> &Jobs,
        const std::function<void(size_t, const Outcome &)> &OnDone = {});

/// The helper's side; returns main's status. Work runs in a process of its own,
/// which is killed when the deadline passes or the caller goes away.
int serveJob(const std::function<Expected<std::string>()> &Work);

} // namespace syclect

#endif
