// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The rules of ocl-icd, Khronos's ICD loader and the Level Zero loader, as
/// their sources have them.

#include "scan/survey/Discovery.h"

#include "scan/DriverJob.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/System.h"
#include "support/Text.h"

#include <algorithm>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <sys/stat.h>
#include <unistd.h>

namespace syclect {
namespace {

constexpr const char *SystemVendors = "/etc/OpenCL/vendors";

/// An ICD loader has no query for its kind or its default folder, but both are
/// among its strings.
class IcdLoader {
public:
  IcdLoader(std::string Image, Discovery &Found)
      : Image(std::move(Image)), Found(Found) {}

  /// False for a loader that no variable steers, or a driver in its place.
  bool addDrivers() {
    if (mentions("OCL_ICD_PLATFORM_SORT"))
      followOclIcd();
    else if (mentions("OCL_ICD_VENDORS") || mentions("OCL_ICD_FILENAMES"))
      followKhronos();
    else
      return false;
    return true;
  }

private:
  bool mentions(std::string_view Text) const {
    return Image.find(Text) != std::string::npos;
  }

  /// conda-forge's lies inside the environment.
  std::string defaultFolder() const {
    constexpr std::string_view Ending("/vendors\0", 9);
    size_t End = Image.find(Ending);
    size_t Start = Image.rfind('\0', End) + 1;
    if (End == std::string::npos || Image[Start] != '/' ||
        Image.c_str() + Start == std::string_view(SystemVendors))
      return systemPath(SystemVendors);
    return Image.c_str() + Start;
  }

  void followOclIcd() {
    Found.SortsPlatforms = variable("OCL_ICD_PLATFORM_SORT") != "none";
    addNamedLibraries();
    std::string Folder = variable("OPENCL_VENDOR_PATH").value_or("");
    if (Folder.empty())
      Folder = defaultFolder();
    std::string Wanted = variable("OCL_ICD_VENDORS").value_or("");
    Found.Watched.push_back(WatchedFile::ofFile(Wanted));
    struct stat Status;
    if (Wanted.empty() ||
        (stat(Wanted.c_str(), &Status) == 0 && S_ISDIR(Status.st_mode))) {
      addFolder(Wanted.empty() ? Folder : Wanted);
      // The copy in pyopencl's wheels also takes drivers from other wheels.
      if (auto Home = variable("PYOPENCL_HOME");
          Home && mentions("PYOPENCL_HOME"))
        addFolder(*Home + "/.libs");
      return;
    }
    if (!Wanted.ends_with(".icd"))
      return addLibrary(Wanted);
    std::string InFolder = Folder + "/" + Wanted;
    Found.Watched.push_back(WatchedFile::ofFile(InFolder));
    bool IsBare = Wanted.find('/') == std::string::npos;
    addIcdFile(IsBare && access(InFolder.c_str(), R_OK) == 0 ? InFolder
                                                             : Wanted);
  }

  void followKhronos() {
    IsKhronos = true;
    addNamedLibraries();
    addFolder(variable("OCL_ICD_VENDORS").value_or(defaultFolder()));
  }

  /// ocl-icd has had this variable since 2.3.5.
  void addNamedLibraries() {
    std::string Libraries = variable("OCL_ICD_FILENAMES").value_or("");
    for (std::string_view Library : split(Libraries, ':'))
      if (!Library.empty() && mentions("OCL_ICD_FILENAMES"))
        addLibrary(std::string(Library));
  }

  /// Both take the files in the file system's own order.
  void addFolder(const std::string &Folder) {
    Found.Watched.push_back(WatchedFile::ofFile(Folder));
    std::string Prefix = Folder.ends_with('/') ? Folder : Folder + "/";
    for (const std::string &Name : listFolder(Folder))
      if (Name.ends_with(".icd"))
        addIcdFile(Prefix + Name);
  }

  /// Neither forgives a space or a carriage return, so neither do we.
  void addIcdFile(const std::string &Path) {
    Found.Watched.push_back(WatchedFile::ofFile(Path));
    Expected<std::string> Text = readFile(Path, 1 << 16);
    std::string Library = Text ? Text->c_str() : "";
    if (!IsKhronos)
      Library = Library.substr(0, Library.find('\n'));
    else if (Library.ends_with('\n'))
      Library.pop_back();
    if (!Library.empty())
      return addLibrary(Library, Path);
    std::string Reason = Text ? "is empty" : "cannot be read";
    Found.Drivers.push_back(
        {.Library = Path,
         .IcdFile = Path,
         .Fault = DriverFault{DriverFault::Missing, Reason}});
  }

  void addLibrary(const std::string &Library, const std::string &IcdFile = {}) {
    // Only Khronos's loader notices that it has a library already.
    auto IsSame = [&](const Driver &Other) {
      return Other.Library == Library || isSameFile(Other.Library, Library);
    };
    if (!IsKhronos || std::ranges::none_of(Found.Drivers, IsSame))
      Found.Drivers.push_back({.Library = Library, .IcdFile = IcdFile});
  }

  std::string Image;
  Discovery &Found;
  bool IsKhronos = false;
};

void discoverOpenCL(const Stack &Software, Discovery &Found) {
  std::string Name = apiLibrary(Software, {.Api = Backend::OpenCL});
  if (!isInstalled(Name))
    return;
  // Loaders look for drivers at their first call, not when they are loaded.
  link_map *Module = nullptr;
  if (void *Handle = dlopen(Name.c_str(), RTLD_LAZY);
      Handle && !dlinfo(Handle, RTLD_DI_LINKMAP, static_cast<void *>(&Module)))
    Name = Module->l_name;
  Found.Watched.push_back(WatchedFile::ofFile(Name));
  Found.Watched.push_back(WatchedFile::ofLibraryFolder(folderOf(Name)));
  Expected<std::string> Image = readFile(Name, 16 << 20);
  if (Image && IcdLoader(std::move(*Image), Found).addDrivers())
    return;
  Found.Drivers.push_back({.Library = Name});
  Found.Watched.push_back(WatchedFile::ofFile(SystemVendors));
}

void discoverLevelZero(const Stack &Software, Discovery &Found) {
  if (!isInstalled(apiLibrary(Software, {.Api = Backend::LevelZero})))
    return;
  if (std::optional<std::string> Chosen = variable("ZE_ENABLE_ALT_DRIVERS")) {
    for (std::string_view Library : split(*Chosen, ','))
      if (!Library.empty())
        Found.Drivers.push_back({Backend::LevelZero, std::string(Library)});
    return;
  }
  for (const char *Library :
       {"libze_intel_gpu.so.1", "libze_intel_gpu_legacy1.so.1"})
    if (isInstalled(Library))
      Found.Drivers.push_back({Backend::LevelZero, Library});
}

void discoverHip(Discovery &Found) {
  // ROCm's packages leave their folder out of the library path.
  std::string Rocm =
      variable("ROCM_PATH").value_or(systemPath("/opt/rocm")) + "/lib/";
  Found.Watched.push_back(WatchedFile::ofLibraryFolder(Rocm));
  for (const std::string &Folder : {std::string(), Rocm})
    for (const char *Name :
         {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5"})
      if (isInstalled(Folder + Name))
        return Found.Drivers.push_back({Backend::Hip, Folder + Name});
}

/// A library that appears in any of these may be a driver, or what one lacked.
void addLibraryPath(std::vector<WatchedFile> &Watched) {
  Watched.push_back(WatchedFile::ofFile("/etc/ld.so.cache"));
  void *Self = dlopen(nullptr, RTLD_LAZY);
  Dl_serinfo Size;
  dlinfo(Self, RTLD_DI_SERINFOSIZE, &Size);
  std::vector<Dl_serinfo> Buffer(Size.dls_size / sizeof Size + 1, Size);
  dlinfo(Self, RTLD_DI_SERINFO, Buffer.data());
  for (const Dl_serpath &Folder :
       std::span(Buffer[0].dls_serpath, Size.dls_cnt))
    Watched.push_back(WatchedFile::ofLibraryFolder(Folder.dls_name));
}

} // namespace

bool isInstalled(const std::string &Library) {
  // RTLD_NOLOAD searches as usual, and sets no error if it finds the file.
  dlerror();
  dlopen(Library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  const char *Failure = dlerror();
  return !Failure || std::string_view(Failure).find("No such file") ==
                         std::string_view::npos;
}

Discovery discoverDrivers(const Stack &Software,
                          const std::set<Backend> &Backends) {
  Discovery Found;
  addLibraryPath(Found.Watched);
  if (Backends.contains(Backend::LevelZero))
    discoverLevelZero(Software, Found);
  if (Backends.contains(Backend::OpenCL))
    discoverOpenCL(Software, Found);
  if (Backends.contains(Backend::Cuda) && isInstalled("libcuda.so.1"))
    Found.Drivers.push_back({Backend::Cuda, "libcuda.so.1"});
  if (Backends.contains(Backend::Hip))
    discoverHip(Found);
  for (const Driver &Source : Found.Drivers)
    if (Source.Library.find('/') != std::string::npos)
      Found.Watched.push_back(WatchedFile::ofFile(Source.Library));
  return Found;
}

} // namespace syclect
