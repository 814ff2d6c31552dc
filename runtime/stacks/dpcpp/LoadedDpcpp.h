// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Calls into a loaded libsycl, without its headers. It loads drivers, so it is
/// for helper processes, or for a program that has listed its devices. Whatever
/// it makes is left for the end of the process, and libsycl's exceptions pass
/// through.

#ifndef SYCLECT_STACKS_DPCPP_LOADEDDPCPP_H
#define SYCLECT_STACKS_DPCPP_LOADEDDPCPP_H

#include "model/Need.h"
#include "stacks/dpcpp/Dpcpp.h"

#include <functional>

namespace syclect {

/// The start of a sycl::device, in every release.
struct SyclDevice {
  const void *Implementation;
};

/// What select_device takes.
using DeviceScorer = std::function<int(const SyclDevice &)>;

/// The words of a std::vector<sycl::device>. Whatever a device's size, its
/// implementation is among them.
std::span<const void *const> wordsOfDeviceList(const void *List);

/// Why our library cannot steer the selectors of the libsycl at this path;
/// empty if it can.
std::string obstacleToSteering(const std::string &RuntimeLibrary);

/// The position of the device with this name that comes after so many others of
/// that name.
std::optional<size_t> positionOf(const std::vector<Device> &Listed,
                                 const std::string &Name, unsigned Namesakes);

class LoadedDpcpp {
public:
  /// Stands for any of libsycl's objects that is returned through memory. A
  /// vector and a string both start with a pointer to their items.
  struct Object {
    const char *Begin, *End, *Rest[6];
  };

  /// The queries of sycl::info::kernel_device_specific.
  enum class Limit {
    WorkGroup,
    PreferredMultiple,
    PrivateMemory,
    RequiredSubGroup,
    LargestSubGroup
  };

  LoadedDpcpp(void *Handle, const DpcppRelease &Release)
      : Handle(Handle), Release(Release) {}

  /// The back end and name of each device; absent if the ABI is not known.
  std::optional<std::vector<Device>> listDevices();
  /// Visits the same devices for any ABI, but DPC++ throws if it has none.
  /// Visit must not throw.
  void visitDevices(const std::function<void(const SyclDevice &)> &Visit);
  /// Its back end and name; absent for a back end that we do not know.
  std::optional<Device> identify(const SyclDevice &Live);
  /// The same for a std::vector<sycl::device>. Empty if the ABI is not known.
  std::vector<Device> identifyAll(const void *List);

  /// Takes a sycl::context.
  bool isInContext(const SyclDevice &Live, const void *SyclContext) const;
  /// Asks the device the one question that a need turns on, and puts the answer
  /// into Model.
  void askAbout(const SyclDevice &Live, const Need &What, Device &Model);
  /// Makes a context on the device at this position of listDevices.
  void useDevice(size_t Position);
  /// The same with the context that a plain sycl::queue gets, which has all the
  /// devices of the platform. It makes that queue.
  void useDefaultContext(size_t Position);
  /// An exception ends the process, and the C++ runtime prints its text.
  void makeQueueOrAbort(size_t Position) const;

  /// Takes one of ImageTables::Descriptors.
  void registerImages(void *Descriptor);

  /// Whether it has code for the device, and finds no requirement unmet. Throws
  /// for a symbol that no image has.
  bool isCompatible(const std::string &Symbol);
  Object build(const std::string &Symbol);

  uint64_t query(const Object &Kernel, Limit Which) const;
  /// A cl_kernel or a ze_kernel_handle_t.
  void *nativeHandle(const Object &Kernel) const;

private:
  template <class Result, class... Parameters>
  Result call(const std::string &Symbol, Parameters... Arguments) const;
  /// A vector of one sycl::kernel_id.
  Object idOf(const std::string &Symbol);

  void *Handle;
  const DpcppRelease &Release;
  std::vector<const char *> Devices;
  /// What libsycl has allocated for us, so that a leak checker finds it.
  std::vector<Object> Answers;
  /// A vector of one sycl::device, and its context.
  Object Chosen{}, Context{};
  std::map<std::string, const char *> KernelIds;
};

} // namespace syclect

#endif
