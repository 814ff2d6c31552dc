// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The cache's faults that a shell cannot set up without being root. The
/// linker routes a few system calls through here.

#include "support/Cache.h"
#include "Scratch.h"
#include "scan/Freshness.h"
#include "support/Installation.h"
#include "support/Process.h"

#include <csignal>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

using namespace syclect;

namespace {

enum class Pretend {
  Nothing,
  Setuid,
  OtherUser,
  OtherGroup,
  OtherHost,
  FullDisk,
  KilledInWrite
} Pretence;

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
decltype(getauxval) __real_getauxval;
decltype(geteuid) __real_geteuid;
decltype(getegid) __real_getegid;
decltype(uname) __real_uname;
decltype(write) __real_write;

unsigned long __wrap_getauxval(unsigned long Type) {
  return Type == AT_SECURE ? Pretence == Pretend::Setuid
                           : __real_getauxval(Type);
}
uid_t __wrap_geteuid() {
  return __real_geteuid() + (Pretence == Pretend::OtherUser);
}
gid_t __wrap_getegid() {
  return __real_getegid() + (Pretence == Pretend::OtherGroup);
}
int __wrap_uname(utsname *Names) {
  int Status = __real_uname(Names);
  if (Pretence == Pretend::OtherHost)
    ++Names->nodename[0];
  return Status;
}
ssize_t __wrap_write(int File, const void *Bytes, size_t Size) {
  if (Pretence != Pretend::FullDisk && Pretence != Pretend::KilledInWrite)
    return __real_write(File, Bytes, Size);
  __real_write(File, Bytes, Size / 2);
  if (Pretence == Pretend::KilledInWrite)
    std::raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}
}
// NOLINTEND(bugprone-reserved-identifier)

namespace {

class CacheTest : public ScratchTest {
protected:
  void SetUp() override {
    ScratchTest::SetUp();
    set("XDG_CACHE_HOME", Folder);
    entry().store("old");
  }
  static CacheEntry entry() { return {"test", "key"}; }
  static size_t fileCount() {
    return listFolder(cacheFolderPath("test")).size();
  }

  template <class Action> static auto as(Pretend What, Action Act) {
    Pretence = What;
    auto Result = Act();
    Pretence = Pretend::Nothing;
    return Result;
  }
  static bool storeNew() {
    entry().store("new");
    return true;
  }
};

TEST_F(CacheTest, AnswersForItsKeyOnly) {
  EXPECT_EQ(entry().load(), "old");
  EXPECT_EQ(CacheEntry("test", "ke").load(), std::nullopt);
}

TEST_F(CacheTest, AFullDiskLeavesTheOldValueAndNoDraft) {
  as(Pretend::FullDisk, storeNew);
  EXPECT_EQ(entry().load(), "old");
  EXPECT_EQ(fileCount(), 1U);
}

TEST_F(CacheTest, AKillInMidWriteLeavesTheOldValue) {
  EXPECT_EXIT(as(Pretend::KilledInWrite, storeNew),
              testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(entry().load(), "old");
  storeNew();
  EXPECT_EQ(entry().load(), "new");
}

TEST_F(CacheTest, IsNotTrustedByAnotherUserOrASetuidProgram) {
  for (Pretend Who : {Pretend::OtherUser, Pretend::Setuid})
    EXPECT_EQ(as(Who, [] { return entry().load(); }), std::nullopt);
}

TEST_F(CacheTest, ASetuidProgramHandsItsHelpersNoVariables) {
  set("OCL_ICD_VENDORS", "/tmp");
  Job Task{{installedFile("bin/job-helper"), "variable", "OCL_ICD_VENDORS"}};
  EXPECT_EQ(as(Pretend::Setuid, [&] { return runJobs({Task})[0].Answer; }),
            "unset");
}

TEST_F(CacheTest, AnotherHostOrGroupIsAnotherSituation) {
  auto Key = [] { return situationKey({}); };
  EXPECT_EQ(Key(), Key());
  EXPECT_NE(as(Pretend::OtherHost, Key), Key());
  EXPECT_NE(as(Pretend::OtherGroup, Key), Key());
}

TEST_F(CacheTest, AStuckHolderDelaysButDoesNotBlock) {
  CacheEntry Holder = entry(), Waiter = entry();
  Holder.lock({});
  Waiter.lock(std::chrono::milliseconds(20));
  Waiter.store("new");
  EXPECT_EQ(Holder.load(), "new");
}

TEST_F(CacheTest, StaysBounded) {
  for (int I = 0; I < 2100; ++I)
    put("syclect/test/" + std::to_string(I), "");
  storeNew();
  EXPECT_LE(fileCount(), 1025U);
  EXPECT_EQ(entry().load(), "new");
}

} // namespace
