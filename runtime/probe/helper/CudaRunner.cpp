// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Runs a kernel on CUDA, as PTX.

#include "scan/drivers/Cuda.h"

#include "probe/helper/Runner.h"

// As in cuda.h, with each handle and device address as a plain pointer.
extern "C" {
int cuCtxCreate_v2(void **Context, unsigned Flags, int Device);
int cuCtxDestroy_v2(void *Context);
int cuDeviceGetAttribute(int *Value, int Attribute, int Device);
int cuEventCreate(void **Event, unsigned Flags);
int cuEventDestroy_v2(void *Event);
int cuEventElapsedTime(float *Milliseconds, void *Start, void *End);
int cuEventRecord(void *Event, void *Stream);
int cuEventSynchronize(void *Event);
int cuFuncGetAttribute(int *Value, int Attribute, void *Function);
int cuLaunchKernel(void *Function, unsigned GridX, unsigned GridY,
                   unsigned GridZ, unsigned BlockX, unsigned BlockY,
                   unsigned BlockZ, unsigned SharedBytes, void *Stream,
                   void **Parameters, void **Extra);
int cuMemAlloc_v2(void **Address, size_t Bytes);
int cuMemFree_v2(void *Address);
int cuMemcpyDtoH_v2(void *Host, void *Address, size_t Bytes);
int cuMemcpyHtoD_v2(void *Address, const void *Host, size_t Bytes);
int cuModuleGetFunction(void **Function, void *Module, const char *Name);
int cuModuleLoadData(void **Module, const void *Image);
int cuModuleUnload(void *Module);
}

namespace syclect {
namespace {

constexpr int DeviceWarpSize = 10;
constexpr int FunctionMaxThreadsPerBlock = 0;

class CudaRunner : public Runner {
public:
  CudaRunner(Library Api, int Device) : Api(Api), Device(Device) {
    void *New = nullptr;
    SYCLECT_CHECKED(Api, cuCtxCreate_v2, &New, 0, Device);
    Context = {New, SYCLECT_CALL(Api, cuCtxDestroy_v2)};
  }

  std::string_view build(const KernelImage &Image) override {
    if (Image.Ptx.empty())
      throw KernelFault("CUDA has no means to ask for it");
    void *New = nullptr;
    if (int Status =
            SYCLECT_CALL(Api, cuModuleLoadData)(&New, Image.Ptx.data()))
      throwBuildFault(Status, "");
    Module = {New, SYCLECT_CALL(Api, cuModuleUnload)};
    SYCLECT_CHECKED(Api, cuModuleGetFunction, &Function, New,
                    std::string(Image.Entry).c_str());
    return "PTX";
  }

  /// CUDA has no preferred multiple; SYCL runtimes answer with the warp size.
  KernelLimits limits() override {
    int Warp = 0;
    int Threads = 0;
    SYCLECT_CHECKED(Api, cuDeviceGetAttribute, &Warp, DeviceWarpSize, Device);
    SYCLECT_CHECKED(Api, cuFuncGetAttribute, &Threads,
                    FunctionMaxThreadsPerBlock, Function);
    return {.PreferredMultiple = Warp, .WorkGroupSize = Threads};
  }

  void run(size_t Groups, size_t GroupSize, const Buffers &Data) override {
    std::vector<Owned<void *>> Copies;
    std::array<void *, 3> Addresses{};
    std::array<void *, 3> Parameters{};
    for (size_t I = 0; I < Data.size(); ++I) {
      Addresses[I] = Copies.emplace_back(allocate(Data[I].size())).get();
      SYCLECT_CHECKED(Api, cuMemcpyHtoD_v2, Addresses[I], Data[I].data(),
                      Data[I].size());
      Parameters[I] = static_cast<void *>(&Addresses[I]);
    }
    launch(Groups, GroupSize, Parameters.data());
    // A copy waits for the kernel, and returns its error.
    for (size_t I = 0; I < Data.size(); ++I)
      read(Addresses[I], Data[I]);
  }

  Owned<void *> allocate(size_t Bytes) override {
    void *Address = nullptr;
    SYCLECT_CHECKED(Api, cuMemAlloc_v2, &Address, Bytes);
    return {Address, SYCLECT_CALL(Api, cuMemFree_v2)};
  }

  void read(void *Memory, std::span<std::byte> Host) override {
    SYCLECT_CHECKED(Api, cuMemcpyDtoH_v2, Host.data(), Memory, Host.size());
  }

  std::chrono::nanoseconds time(TimedLaunch Launch) override {
    std::vector<void *> Parameters;
    Parameters.reserve(Launch.Memory.size() + Launch.Numbers.size());
    for (void *&Address : Launch.Memory)
      Parameters.push_back(static_cast<void *>(&Address));
    for (uint32_t &Number : Launch.Numbers)
      Parameters.push_back(&Number);
    Owned<void *> Start = makeEvent(), End = makeEvent();
    SYCLECT_CHECKED(Api, cuEventRecord, Start.get(), nullptr);
    launch(Launch.Groups, Launch.GroupSize, Parameters.data());
    SYCLECT_CHECKED(Api, cuEventRecord, End.get(), nullptr);
    SYCLECT_CHECKED(Api, cuEventSynchronize, End.get());
    float Milliseconds = 0;
    SYCLECT_CHECKED(Api, cuEventElapsedTime, &Milliseconds, Start.get(),
                    End.get());
    return std::chrono::round<std::chrono::nanoseconds>(
        std::chrono::duration<double, std::milli>(Milliseconds));
  }

private:
  void launch(size_t Groups, size_t GroupSize, void **Parameters) {
    SYCLECT_CHECKED(Api, cuLaunchKernel, Function, Groups, 1, 1, GroupSize, 1,
                    1, 0, nullptr, Parameters, nullptr);
  }

  Owned<void *> makeEvent() {
    void *Event = nullptr;
    SYCLECT_CHECKED(Api, cuEventCreate, &Event, 0);
    return {Event, SYCLECT_CALL(Api, cuEventDestroy_v2)};
  }

  Library Api;
  int Device;
  Owned<void *> Context;
  Owned<void *> Module;
  void *Function = nullptr;
};

} // namespace

Expected<std::unique_ptr<Runner>> openCuda(const LoadedDriver &Task) {
  Expected<int> Device = findCudaDevice(Task);
  if (!Device)
    return Device.error();
  return {std::make_unique<CudaRunner>(Task.Api, *Device)};
}

} // namespace syclect
