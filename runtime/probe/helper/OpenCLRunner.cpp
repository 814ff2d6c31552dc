// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Runs a kernel on OpenCL, as SPIR-V or, where the driver takes none, from
/// its source.

#include "scan/drivers/OpenCL.h"

#include "probe/helper/Runner.h"
#include "support/Text.h"

#include <fmt/core.h>

namespace syclect {
namespace {

class OpenCLRunner : public Runner {
public:
  OpenCLRunner(Library Api, cl_device_id Device) : Api(Api), Device(Device) {
    SYCLECT_CHECKED(Api, clGetDeviceInfo, Device, CL_DEVICE_PLATFORM,
                    sizeof(cl_platform_id), static_cast<void *>(&Platform),
                    nullptr);
    cl_context_properties Properties[]{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(Platform),
        0};
    Context = create("clCreateContext", SYCLECT_CALL(Api, clCreateContext),
                     SYCLECT_CALL(Api, clReleaseContext), Properties, 1U,
                     &Device, nullptr, nullptr);
    // Every device must offer profiling.
    Queue =
        create("clCreateCommandQueue", SYCLECT_CALL(Api, clCreateCommandQueue),
               SYCLECT_CALL(Api, clReleaseCommandQueue), Context.get(), Device,
               cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE});
  }

  std::string_view build(const KernelImage &Image) override;
  KernelLimits limits() override;
  void run(size_t Groups, size_t GroupSize, const Buffers &Data) override;
  Owned<void *> allocate(size_t Bytes) override;
  void read(void *Memory, std::span<std::byte> Host) override;
  std::chrono::nanoseconds time(TimedLaunch Launch) override;

private:
  template <class Handle, class Function, class... Arguments>
  static Owned<Handle> create(std::string_view Name, Function Create,
                              cl_int (*Release)(Handle), Arguments... Rest) {
    cl_int Status = CL_SUCCESS;
    Handle New = Create(Rest..., &Status);
    checkStatus(Status, Name);
    return {New, Release};
  }

  /// The answer to a clGet*Info query; empty if there is none.
  template <class Function, class... Arguments>
  static std::string text(Function Get, Arguments... Query) {
    size_t Size = 0;
    if (Get(Query..., 0, nullptr, &Size) != CL_SUCCESS)
      return {};
    std::string Text(Size, '\0');
    Get(Query..., Size, Text.data(), nullptr);
    return Text.substr(0, Text.find('\0'));
  }

  std::string deviceText(cl_device_info What) const {
    return text(SYCLECT_CALL(Api, clGetDeviceInfo), Device, What);
  }

  /// What came into the core with OpenCL 2.1 was an extension before, and the
  /// loader calls a null pointer for an older driver that lacks it.
  template <class Function>
  Function *coreOrExtension(const std::string &Name) const {
    if (deviceText(CL_DEVICE_VERSION) >= "OpenCL 2.1")
      return reinterpret_cast<Function *>(Api.find(Name.c_str()));
    return reinterpret_cast<Function *>(
        SYCLECT_CALL(Api, clGetExtensionFunctionAddressForPlatform)(
            Platform, (Name + "KHR").c_str()));
  }

  template <class T>
  std::optional<uint64_t> kernelInfo(cl_kernel_work_group_info What) const {
    T Value = 0;
    if (SYCLECT_CALL(Api, clGetKernelWorkGroupInfo)(
            Kernel.get(), Device, What, sizeof Value, &Value, nullptr))
      return std::nullopt;
    return Value;
  }

  bool takesSpirv(const KernelImage &Image) const;
  std::string languageOption() const;

  Library Api;
  cl_device_id Device;
  cl_platform_id Platform = nullptr;
  Owned<cl_context> Context;
  Owned<cl_command_queue> Queue;
  Owned<cl_program> Program;
  Owned<cl_kernel> Kernel;
};

bool OpenCLRunner::takesSpirv(const KernelImage &Image) const {
  // The minor version is the second byte of the second word. Drivers take more
  // than they list, so a module that has no source is always tried.
  int Minor = Image.Source.empty() ? 0 : Image.Spirv.at(5);
  std::string Oldest = fmt::format("SPIR-V_1.{}", Minor);
  std::string Versions = deviceText(CL_DEVICE_IL_VERSION);
  for (std::string_view Version : split(Versions, ' '))
    if (Version.starts_with("SPIR-V_") && Version >= Oldest)
      return true;
  return false;
}

/// The default is OpenCL C 1.2, which has no sub-group functions.
std::string OpenCLRunner::languageOption() const {
  if (deviceText(CL_DEVICE_VERSION) >= "OpenCL 3.0")
    return "-cl-std=CL3.0 ";
  if (deviceText(CL_DEVICE_OPENCL_C_VERSION) >= "OpenCL C 2.0")
    return "-cl-std=CL2.0 ";
  return {};
}

std::string_view OpenCLRunner::build(const KernelImage &Image) {
  auto *FromSpirv = takesSpirv(Image)
                        ? coreOrExtension<decltype(clCreateProgramWithIL)>(
                              "clCreateProgramWithIL")
                        : nullptr;
  auto *Release = SYCLECT_CALL(Api, clReleaseProgram);
  std::string Options;
  if (FromSpirv) {
    Program = create("clCreateProgramWithIL", FromSpirv, Release, Context.get(),
                     Image.Spirv.data(), Image.Spirv.size());
  } else if (Image.Source.empty()) {
    throw KernelFault("the driver takes no SPIR-V");
  } else {
    const char *Source = Image.Source.data();
    Program = create("clCreateProgramWithSource",
                     SYCLECT_CALL(Api, clCreateProgramWithSource), Release,
                     Context.get(), 1U, &Source, nullptr);
    Options = languageOption().append(Image.Options);
  }

  if (cl_int Status = SYCLECT_CALL(Api, clBuildProgram)(
          Program.get(), 1, &Device, Options.c_str(), nullptr, nullptr))
    throwBuildFault(Status, text(SYCLECT_CALL(Api, clGetProgramBuildInfo),
                                 Program.get(), Device, CL_PROGRAM_BUILD_LOG));
  Kernel = create("clCreateKernel", SYCLECT_CALL(Api, clCreateKernel),
                  SYCLECT_CALL(Api, clReleaseKernel), Program.get(),
                  std::string(Image.Entry).c_str());
  return FromSpirv ? "SPIR-V" : "OpenCL C";
}

KernelLimits OpenCLRunner::limits() {
  KernelLimits Limits{
      .PreferredMultiple =
          kernelInfo<size_t>(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
      .WorkGroupSize = kernelInfo<size_t>(CL_KERNEL_WORK_GROUP_SIZE),
      .LocalMemory = kernelInfo<cl_ulong>(CL_KERNEL_LOCAL_MEM_SIZE),
      .PrivateMemory = kernelInfo<cl_ulong>(CL_KERNEL_PRIVATE_MEM_SIZE)};

  // Drivers answer with the device's limit even if the kernel fixes its size.
  std::array<size_t, 3> Shape{};
  SYCLECT_CALL(Api, clGetKernelWorkGroupInfo)(
      Kernel.get(), Device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof Shape,
      Shape.data(), nullptr);
  if (size_t Required = Shape[0] * Shape[1] * Shape[2])
    Limits.WorkGroupSize =
        std::min<uint64_t>(Required, Limits.WorkGroupSize.value_or(Required));
  else
    Shape = {Limits.WorkGroupSize.value_or(1), 1, 1};

  size_t SubGroup = 0;
  auto *Ask = coreOrExtension<decltype(clGetKernelSubGroupInfo)>(
      "clGetKernelSubGroupInfo");
  bool HasSubGroups =
      deviceText(CL_DEVICE_EXTENSIONS).find("_subgroups") != std::string::npos;
  if (Ask && HasSubGroups &&
      Ask(Kernel.get(), Device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
          sizeof Shape, Shape.data(), sizeof SubGroup, &SubGroup,
          nullptr) == CL_SUCCESS)
    Limits.SubGroupSize = SubGroup;
  return Limits;
}

void OpenCLRunner::run(size_t Groups, size_t GroupSize, const Buffers &Data) {
  std::vector<Owned<cl_mem>> Copies;
  for (std::span<std::byte> Host : Data) {
    Copies.push_back(create("clCreateBuffer", SYCLECT_CALL(Api, clCreateBuffer),
                            SYCLECT_CALL(Api, clReleaseMemObject),
                            Context.get(), cl_mem_flags{CL_MEM_COPY_HOST_PTR},
                            Host.size(), Host.data()));
    cl_mem Handle = Copies.back().get();
    SYCLECT_CHECKED(Api, clSetKernelArg, Kernel.get(), Copies.size() - 1,
                    sizeof(cl_mem), static_cast<void *>(&Handle));
  }
  size_t Items = Groups * GroupSize;
  SYCLECT_CHECKED(Api, clEnqueueNDRangeKernel, Queue.get(), Kernel.get(), 1,
                  nullptr, &Items, &GroupSize, 0, nullptr, nullptr);
  for (size_t I = 0; I < Data.size(); ++I)
    read(Copies[I].get(), Data[I]);
}

Owned<void *> OpenCLRunner::allocate(size_t Bytes) {
  return create("clCreateBuffer", SYCLECT_CALL(Api, clCreateBuffer),
                SYCLECT_CALL(Api, clReleaseMemObject), Context.get(),
                cl_mem_flags{CL_MEM_READ_WRITE}, Bytes, nullptr);
}

void OpenCLRunner::read(void *Memory, std::span<std::byte> Host) {
  SYCLECT_CHECKED(Api, clEnqueueReadBuffer, Queue.get(),
                  static_cast<cl_mem>(Memory), CL_TRUE, 0, Host.size(),
                  Host.data(), 0, nullptr, nullptr);
}

std::chrono::nanoseconds OpenCLRunner::time(TimedLaunch Launch) {
  cl_uint Index = 0;
  for (void *&Memory : Launch.Memory)
    SYCLECT_CHECKED(Api, clSetKernelArg, Kernel.get(), Index++, sizeof(cl_mem),
                    static_cast<void *>(&Memory));
  for (uint32_t &Number : Launch.Numbers)
    SYCLECT_CHECKED(Api, clSetKernelArg, Kernel.get(), Index++, sizeof Number,
                    &Number);
  size_t Items = Launch.Groups * Launch.GroupSize;
  cl_event Done = nullptr;
  SYCLECT_CHECKED(Api, clEnqueueNDRangeKernel, Queue.get(), Kernel.get(), 1,
                  nullptr, &Items, &Launch.GroupSize, 0, nullptr, &Done);
  Owned<cl_event> Owner(Done, SYCLECT_CALL(Api, clReleaseEvent));
  SYCLECT_CHECKED(Api, clWaitForEvents, 1, &Done);
  auto TimeOf = [&](cl_profiling_info What) {
    cl_ulong Time = 0;
    SYCLECT_CHECKED(Api, clGetEventProfilingInfo, Done, What, sizeof Time,
                    &Time, nullptr);
    return Time;
  };
  return std::chrono::nanoseconds(TimeOf(CL_PROFILING_COMMAND_END) -
                                  TimeOf(CL_PROFILING_COMMAND_START));
}

} // namespace

Expected<std::unique_ptr<Runner>> openOpenCL(const LoadedDriver &Task) {
  Expected<cl_device_id> Device = findOpenCLDevice(Task);
  if (!Device)
    return Device.error();
  return {std::make_unique<OpenCLRunner>(Task.Api, *Device)};
}

} // namespace syclect
