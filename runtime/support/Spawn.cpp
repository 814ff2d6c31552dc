// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A child of the host would send it SIGCHLD, and be found by its wait. Only a
/// child that was cloned without an exit signal does neither, and exec resets
/// that signal to SIGCHLD. So such a child starts the helper and exits at once.

#include "support/Spawn.h"

#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"

#include <csignal>
#include <fcntl.h>
#include <functional>
#include <memory>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

// glibc's other name for clone. ThreadSanitizer takes clone for a fork, and
// would reset its own state in the memory that the child shares.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __clone(int (*)(void *), void *Stack, int Flags, void *, ...);

namespace syclect {
namespace {

std::vector<std::string> environmentOf(const Job &Task) {
  std::vector<std::string> Entries;
  for (char **Entry = isPrivileged() ? nullptr : environ; Entry && *Entry;
       ++Entry) {
    std::string Text = *Entry;
    if (!Task.Variables.contains(Text.substr(0, Text.find('='))))
      Entries.push_back(std::move(Text));
  }
  for (const auto &[Name, Value] : Task.Variables)
    if (Value)
      Entries.push_back(Name + "=" + *Value);
  return Entries;
}

std::vector<char *> pointersTo(const std::vector<std::string> &Strings) {
  std::vector<char *> Pointers(Strings.size() + 1);
  for (size_t I = 0; I < Strings.size(); ++I)
    Pointers[I] = const_cast<char *>(Strings[I].c_str());
  return Pointers;
}

/// Returns what Spawn does: zero or an errno.
int spawnViaIntermediateChild(std::function<int()> &Spawn) {
  constexpr size_t StackSize = 64 << 10;
  auto Stack = std::make_unique_for_overwrite<char[]>(StackSize);
  // The host's handlers must not run in a process that shares its memory.
  sigset_t All, Blocked;
  sigfillset(&All);
  pthread_sigmask(SIG_SETMASK, &All, &Blocked);
  pid_t Id = __clone(
      [](void *Work) { return (*static_cast<std::function<int()> *>(Work))(); },
      Stack.get() + StackSize, CLONE_VM | CLONE_VFORK, &Spawn);
  int Status = 0;
  if (Id > 0)
    waitpid(Id, &Status, __WALL);
  pthread_sigmask(SIG_SETMASK, &Blocked, nullptr);
  // Emulators and some sandboxes allow only the usual kinds of clone.
  return Id > 0 ? WEXITSTATUS(Status) : Spawn();
}

} // namespace

Expected<pid_t> spawnHelper(const Job &Task, int Channel) {
  std::vector<std::string> Environment = environmentOf(Task);
  std::vector<char *> Variables = pointersTo(Environment);
  std::vector<char *> Arguments = pointersTo(Task.Arguments);

  // The channel goes first: where the host has closed its standard streams, it
  // has one of their numbers.
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_adddup2(&Files, Channel, JobChannel);
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&Files, Stream, "/dev/null", O_RDWR, 0);

  // In a group of its own, so that Ctrl-C is not taken for a driver's crash.
  posix_spawnattr_t Settings;
  posix_spawnattr_init(&Settings);
  sigset_t Signals;
  sigemptyset(&Signals);
  posix_spawnattr_setsigmask(&Settings, &Signals);
  sigfillset(&Signals);
  posix_spawnattr_setsigdefault(&Settings, &Signals);
  posix_spawnattr_setflags(&Settings, POSIX_SPAWN_SETSIGMASK |
                                          POSIX_SPAWN_SETSIGDEF |
                                          POSIX_SPAWN_SETPGROUP);

  pid_t Id = 0;
  std::function<int()> Spawn = [&] {
    return posix_spawn(&Id, Arguments[0], &Files, &Settings, Arguments.data(),
                       Variables.data());
  };
  int Status = isInSharedLibrary() ? spawnViaIntermediateChild(Spawn) : Spawn();
  posix_spawnattr_destroy(&Settings);
  posix_spawn_file_actions_destroy(&Files);
  if (Status == 0)
    return Id;
  errno = Status;
  return systemError("cannot run " + Task.Arguments[0]);
}

} // namespace syclect
