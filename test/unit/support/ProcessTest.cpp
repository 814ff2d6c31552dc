// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Jobs, also from hosts that make life hard.

#include "Scratch.h"
#include "scan/DriverJob.h"
#include "support/Installation.h"

#include <csignal>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace syclect;

namespace {

using ProcessTest = ScratchTest;

Job job(const std::string &Order, const std::string &Argument = "") {
  return {{installedFile("bin/job-helper"), Order, Argument}};
}

Outcome run(const Job &Task) { return runJobs({Task}).front(); }

bool tellsAnswerFromCrash() {
  std::vector<Outcome> Results = runJobs({job("print"), job("abort")});
  return Results[0].Answer == "print" &&
         Results[1].Message == "crashed (SIGABRT)";
}

TEST_F(ProcessTest, TellsEveryEnding) {
  Job Hanging = job("hang");
  Hanging.Deadline = std::chrono::milliseconds(100);
  std::vector<std::pair<Outcome::Kind, std::string>> Endings;
  for (const Outcome &Result : runJobs({job("abort"),
                                        job("exit"),
                                        job("fail"),
                                        job("throw"),
                                        Hanging,
                                        {{"/none"}},
                                        {{"/bin/true"}}}))
    Endings.emplace_back(Result.What, Result.Message);
  using testing::Pair;
  EXPECT_THAT(
      Endings,
      testing::ElementsAre(
          Pair(Outcome::Crashed, "crashed (SIGABRT)"),
          Pair(Outcome::Exited, "exited with status 0"),
          Pair(Outcome::Failed, "failed"), Pair(Outcome::Failed, "thrown"),
          Pair(Outcome::Hung, "gave no answer in 0.1 s"),
          Pair(Outcome::NotRun, "cannot run /none: No such file or directory"),
          Pair(Outcome::NotRun, "/bin/true ended without an answer")));
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
}

TEST_F(ProcessTest, KeepsOutputApartFromTheAnswer) {
  Outcome Result = run(job("print"));
  EXPECT_EQ(std::tie(Result.Answer, Result.Stdout, Result.Stderr),
            std::tuple("print", "out", "err"));
  EXPECT_EQ(run(job("large")).Answer.size(), 4U << 20);
}

TEST_F(ProcessTest, HandsOverAnInputOfAnySize) {
  Job Task = job("input");
  Task.Input = std::string(1 << 20, '\0');
  EXPECT_EQ(runJobs({Task})[0].Answer, Task.Input);
}

TEST_F(ProcessTest, TellsWhetherACrashCameAfterTheCheckpoint) {
  EXPECT_FALSE(runJobs({job("abort")})[0].PassedCheckpoint);
  EXPECT_TRUE(runJobs({job("late")})[0].PassedCheckpoint);
}

TEST_F(ProcessTest, RunsJobsAtOnce) {
  std::string Fifo = Folder + "/fifo";
  ASSERT_EQ(mkfifo(Fifo.c_str(), 0600), 0);
  EXPECT_EQ(runJobs({job("read", Fifo), job("write", Fifo)})[0].Answer, "read");
}

TEST_F(ProcessTest, DoesNotWaitForADriversDaemon) {
  EXPECT_EQ(run(job("daemon")).Answer, "daemon");
}

TEST_F(ProcessTest, EndsAProgramThatIsNoHelper) {
  EXPECT_EQ(run({{"/bin/sleep", "100"}, {}, {}}).What, Outcome::Hung);
}

TEST_F(ProcessTest, WorksWithSigchldIgnoredOrHandled) {
  auto Reap = +[](int) {
    int Saved = errno;
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
    errno = Saved;
  };
  for (auto Handler : {SIG_IGN, Reap}) {
    std::signal(SIGCHLD, Handler);
    EXPECT_TRUE(tellsAnswerFromCrash());
  }
  std::signal(SIGCHLD, SIG_DFL);
}

TEST_F(ProcessTest, WorksWithClosedStandardStreams) {
  auto Closed = [](int Count) {
    for (int Stream = 0; Stream < Count; ++Stream)
      close(Stream);
    _exit(tellsAnswerFromCrash() && fcntl(0, F_GETFD) < 0 ? 0 : 1);
  };
  for (int Count : {1, 2, 3})
    EXPECT_EXIT(Closed(Count), testing::ExitedWithCode(0), "");
}

TEST_F(ProcessTest, HelpersInheritNeitherOurPreloadNorOurLayer) {
  set("LD_PRELOAD", "/opt/lib/libsyclect.so");
  set("OPENCL_LAYERS", "/a/trace.so:/opt/lib/libsyclect.so");
  set("LD_LIBRARY_PATH", "/user");
  auto Seen = [](const char *Name) {
    Job Task = helperJob("bin/job-helper", {.SearchPath = {"/rpath"}});
    Task.Arguments.insert(Task.Arguments.end(), {"variable", Name});
    return run(Task).Answer;
  };
  EXPECT_EQ(Seen("LD_PRELOAD"), "unset");
  EXPECT_EQ(Seen("OPENCL_LAYERS"), "/a/trace.so");
  EXPECT_EQ(Seen("LD_LIBRARY_PATH"), "/rpath:/user");
}

} // namespace
