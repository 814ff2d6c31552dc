// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How the library speaks inside someone else's process.

#include "preload/Messages.h"

#include "steer/Wishes.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <unistd.h>

namespace syclect {

static std::atomic<bool> StderrWasClosed;

void noteStandardError() {
  StderrWasClosed = fcntl(STDERR_FILENO, F_GETFD) < 0;
}

static void writeLine(std::string_view Line) {
  if (StderrWasClosed)
    return;
  // A reader that has gone away must not end the program.
  sigset_t Pipe, Blocked, Pending;
  sigemptyset(&Pipe);
  sigaddset(&Pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &Pipe, &Blocked);
  sigpending(&Pending);
  if (TEMP_FAILURE_RETRY(write(STDERR_FILENO, Line.data(), Line.size())) < 0 &&
      errno == EPIPE && !sigismember(&Pending, SIGPIPE)) {
    timespec Now{};
    sigtimedwait(&Pipe, nullptr, &Now);
  }
  pthread_sigmask(SIG_SETMASK, &Blocked, nullptr);
}

void say(std::string_view Message) {
  if (logLevelFromEnvironment() != LogLevel::Quiet)
    writeLine("syclect: " + std::string(Message) + "\n");
}

void sayFault(const char *What) noexcept {
  static std::atomic<bool> Told;
  char Line[256];
  std::snprintf(Line, sizeof Line,
                "syclect: devices are not filtered: %.200s\n", What);
  if (!Told.exchange(true))
    writeLine(Line);
}

} // namespace syclect
