// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect run --retry.

#include "Retry.h"

#include "Output.h"
#include "program/PastFailures.h"

#include <csignal>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace syclect::tool {

/// Ends this process with the status of another.
[[noreturn]] static void endAs(int Status) {
  if (WIFSIGNALED(Status)) {
    rlimit NoCore{};
    setrlimit(RLIMIT_CORE, &NoCore);
    sigset_t None;
    sigemptyset(&None);
    std::signal(WTERMSIG(Status), SIG_DFL);
    sigprocmask(SIG_SETMASK, &None, nullptr);
    std::raise(WTERMSIG(Status));
  }
  _exit(WEXITSTATUS(Status));
}

Expected<> forkFirstTry() {
  FileDescriptor Learnt(memfd_create("retry", MFD_CLOEXEC));
  if (!Learnt)
    return systemError("cannot make a file in memory");
  sigset_t Awaited, Before;
  sigemptyset(&Awaited);
  for (int Signal :
       {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
    sigaddset(&Awaited, Signal);
  sigprocmask(SIG_BLOCK, &Awaited, &Before);
  auto *OnChild = std::signal(SIGCHLD, SIG_DFL);
  auto Restore = [&] {
    std::signal(SIGCHLD, OnChild);
    sigprocmask(SIG_SETMASK, &Before, nullptr);
  };
  std::string Path = fmt::format("/proc/{}/fd/{}", getpid(), Learnt.get());
  pid_t Child = fork();
  if (Child <= 0) {
    Restore();
    if (Child < 0)
      return systemError("cannot start a process");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv(RetryVariable, Path.c_str(), 1);
    return {};
  }

  int Status = 0;
  bool WasSignalled = false;
  for (siginfo_t Sent; waitpid(Child, &Status, WNOHANG) == 0;) {
    if (sigwaitinfo(&Awaited, &Sent) < 0 || Sent.si_signo == SIGCHLD)
      continue;
    WasSignalled = true;
    // The terminal has sent its own to the child as well.
    if (Sent.si_code != SI_KERNEL)
      kill(Child, Sent.si_signo);
  }
  if (Status == 0 || WasSignalled || lseek(Learnt.get(), 0, SEEK_END) <= 0)
    endAs(Status);
  Restore();
  tell("starting the command once more");
  return {};
}

} // namespace syclect::tool
