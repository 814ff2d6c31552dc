// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Values that several threads want, each worked out once.

#ifndef SYCLECT_TOOL_MEMO_H
#define SYCLECT_TOOL_MEMO_H

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace syclect {

template <class T> class Memo {
public:
  /// Waits if another thread is working out this value.
  template <class Function>
  const T &get(const std::string &Key, Function Make) {
    std::unique_lock Guard(Lock);
    Slot &Entry = Slots[Key];
    Guard.unlock();
    std::call_once(Entry.Once, [&] { Entry.Value.emplace(Make()); });
    return *Entry.Value;
  }

private:
  struct Slot {
    std::once_flag Once;
    std::optional<T> Value;
  };

  std::mutex Lock;
  std::map<std::string, Slot> Slots;
};

} // namespace syclect

#endif
