// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A helper that does what its argument says.

#include "support/Supervisor.h"

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <stdexcept>
#include <unistd.h>

using namespace syclect;

int main(int, char **Arguments) {
  return serveJob([&](const std::string &Input) -> Expected<std::string> {
    std::string Order = Arguments[1];
    if (Order == "input")
      return Input;
    if (Order == "late")
      passCheckpoint();
    if (Order == "abort" || Order == "late")
      std::abort();
    if (Order == "exit")
      _exit(0);
    if (Order == "fail")
      return Error{"failed"};
    if (Order == "throw")
      throw std::runtime_error("thrown");
    if (Order == "large")
      return std::string(4 << 20, 'x');
    if (Order == "print")
      std::printf("out"), std::fprintf(stderr, "err");
    // Opening one end of a FIFO blocks until the other is open.
    if (Order == "read" || Order == "write")
      open(Arguments[2], Order == "read" ? O_RDONLY : O_WRONLY);
    while (Order == "hang" || (Order == "daemon" && fork() == 0))
      pause();
    if (Order == "variable")
      return std::string(std::getenv(Arguments[2]) ? std::getenv(Arguments[2])
                                                   : "unset");
    return Order;
  });
}
