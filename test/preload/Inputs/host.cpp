// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A host that does the awkward things named by its arguments, in order.

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

static void *load(const char *Library, const char *Symbol) {
  return dlsym(dlopen(Library, RTLD_NOW), Symbol);
}

static void query() {
  reinterpret_cast<void (*)()>(load("libquery.so", "query"))();
}

static void listPlatforms(const char *Loader) {
  unsigned Count = 0;
  reinterpret_cast<int (*)(unsigned, void *, unsigned *)>(
      load(Loader, "clGetPlatformIDs"))(0, nullptr, &Count);
  std::printf("%u platforms\n", Count);
}

static void queryInThreads() {
  std::vector<std::jthread> Threads(8);
  for (std::jthread &Each : Threads)
    Each = std::jthread(query);
}

static void queryInChild() {
  if (fork() == 0) {
    query();
    _exit(0);
  }
  wait(nullptr);
}

static void queryOnSmallStack() {
  void *Query = load("libquery.so", "query");
  pthread_attr_t Small;
  pthread_attr_init(&Small);
  pthread_attr_setstacksize(&Small, PTHREAD_STACK_MIN);
  pthread_t Thread;
  pthread_create(
      &Thread, &Small,
      [](void *Function) -> void * {
        reinterpret_cast<void (*)()>(Function)();
        return nullptr;
      },
      Query);
  pthread_join(Thread, nullptr);
}

static void listInThreads() {
  std::vector<std::jthread> Threads(4);
  for (std::jthread &Each : Threads)
    Each = std::jthread(listPlatforms, "libOpenCL.so.1");
}

static void reapAll(int) {
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
}

static void breakStderr() {
  int Ends[2];
  if (pipe(Ends) != 0 || dup2(Ends[1], STDERR_FILENO) < 0)
    std::abort();
  close(Ends[0]);
}

int main(int Count, char **Arguments) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  for (char *Word : std::vector(Arguments + 1, Arguments + Count)) {
    std::string Step = Word;
    if (Step == "query")
      query();
    else if (Step == "platforms")
      listPlatforms("libOpenCL.so.1");
    else if (Step.starts_with("platforms:"))
      listPlatforms(Word + 10);
    else if (Step == "threads")
      queryInThreads();
    else if (Step == "small-stack")
      queryOnSmallStack();
    else if (Step == "platform-threads")
      listInThreads();
    else if (Step == "die-of-children")
      std::signal(SIGCHLD, [](int) { _exit(9); });
    else if (Step.starts_with("cd:"))
      std::filesystem::current_path(Word + 3);
    else if (Step == "fork")
      queryInChild();
    else if (Step == "ignore-children")
      std::signal(SIGCHLD, SIG_IGN);
    else if (Step == "reap-children")
      std::signal(SIGCHLD, reapAll);
    else if (Step == "break-stderr")
      breakStderr();
    else if (Step.starts_with("open:"))
      open(Word + 5, O_WRONLY | O_CREAT, 0600);
    else if (Step.starts_with("get:"))
      std::puts(std::getenv(Word + 4) ? std::getenv(Word + 4) : "unset");
    else if (Step == "exec-env")
      execlp("env", "env", nullptr);
    else
      putenv(Word);
  }
}
