// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The caller's side of a job. A helper reports how its work ended over a
/// socket, because the host program may ignore SIGCHLD or reap our children.

#include "support/Process.h"

#include "support/Environment.h"
#include "support/Files.h"
#include "support/Wire.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace syclect {
namespace {

using Clock = std::chrono::steady_clock;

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

Expected<pid_t> spawn(const Job &Task, int Channel) {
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
  int Status = posix_spawn(&Id, Arguments[0], &Files, &Settings,
                           Arguments.data(), Variables.data());
  posix_spawnattr_destroy(&Settings);
  posix_spawn_file_actions_destroy(&Files);
  if (Status == 0)
    return Id;
  errno = Status;
  return systemError("cannot run " + Task.Arguments[0]);
}

/// One running helper.
class Child {
public:
  explicit Child(const Job &Task) : Task(Task) {}

  Expected<> start() {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
      return systemError("cannot run " + Task.Arguments[0]);
    FileDescriptor Ours(Ends[0]), Theirs(Ends[1]);
    Expected<pid_t> Started = spawn(Task, Theirs.get());
    if (!Started)
      return Started.error();
    Id = *Started;
    Channel = std::move(Ours);
    Deadline = Clock::now() + Task.Deadline;
    return {};
  }

  /// Takes what has arrived and enforces the deadline.
  std::optional<Outcome> advance() {
    char Buffer[16384];
    ssize_t Count;
    while ((Count = recv(Channel.get(), Buffer, sizeof Buffer, MSG_DONTWAIT)) >
           0)
      Received.append(Buffer, Count);
    bool Closed = Count == 0 || (errno != EAGAIN && errno != EINTR);
    // The end of the stream is no signal to wait for: a fork of the host may
    // hold the other end open.
    if (std::optional<Outcome> Result = fromWire<Outcome>(Received))
      return finish(std::move(*Result));
    if (Closed)
      return finish(withoutAnswer());
    if (Clock::now() < Deadline)
      return std::nullopt;
    if (Overdue) {
      kill(Id, SIGKILL);
      return finish(withoutAnswer());
    }
    // The helper answers this by killing its work and all that it started.
    shutdown(Channel.get(), SHUT_WR);
    Overdue = true;
    Deadline = Clock::now() + std::chrono::seconds(1);
    return std::nullopt;
  }

  /// Negative unless it is running.
  int channel() const { return Channel.get(); }
  Clock::time_point deadline() const { return Deadline; }

private:
  Outcome withoutAnswer() const {
    if (!Overdue)
      return {.Message = Task.Arguments[0] + " ended without an answer"};
    double Seconds = std::chrono::duration<double>(Task.Deadline).count();
    return {.What = Outcome::Hung,
            .Message = fmt::format("gave no answer in {:g} s", Seconds)};
  }

  Outcome finish(Outcome Result) {
    Channel = FileDescriptor();
    while (waitpid(Id, nullptr, 0) < 0 && errno == EINTR) {
    }
    return Result;
  }

  const Job &Task;
  pid_t Id = 0;
  FileDescriptor Channel;
  std::string Received;
  Clock::time_point Deadline;
  bool Overdue = false;
};

/// False once no child is running.
bool waitForAny(const std::vector<Child> &Children) {
  std::vector<pollfd> Channels;
  Clock::time_point Until = Clock::now() + std::chrono::minutes(1);
  for (const Child &Helper : Children)
    if (Helper.channel() >= 0) {
      Channels.push_back({.fd = Helper.channel(), .events = POLLIN});
      Until = std::min(Until, Helper.deadline());
    }
  if (Channels.empty())
    return false;
  auto Left =
      std::chrono::ceil<std::chrono::milliseconds>(Until - Clock::now());
  poll(Channels.data(), Channels.size(), std::max(int(Left.count()), 0));
  return true;
}

} // namespace

std::vector<Outcome>
runJobs(const std::vector<Job> &Jobs,
        const std::function<void(size_t, const Outcome &)> &OnDone) {
  std::vector<Outcome> Outcomes(Jobs.size());
  auto Record = [&](size_t Index, Outcome Result) {
    Outcomes[Index] = std::move(Result);
    if (OnDone)
      OnDone(Index, Outcomes[Index]);
  };
  std::vector<Child> Children(Jobs.begin(), Jobs.end());
  for (size_t I = 0; I < Children.size(); ++I)
    if (Expected<> Started = Children[I].start(); !Started)
      Record(I, {.Message = Started.error().Message});
  while (waitForAny(Children))
    for (size_t I = 0; I < Children.size(); ++I)
      if (Children[I].channel() >= 0)
        if (std::optional<Outcome> Result = Children[I].advance())
          Record(I, std::move(*Result));
  return Outcomes;
}

} // namespace syclect
