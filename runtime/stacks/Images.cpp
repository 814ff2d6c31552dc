// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds and reads the tables that a binary passes to __sycl_register_lib.
/// Their layout is in sycl/source/detail/compiler.hpp of intel/llvm. No symbol
/// names them in a stripped binary, and the code itself, which may be
/// compressed or native, is never read.

#include "stacks/Images.h"

#include "stacks/KernelNames.h"

#include <algorithm>
#include <set>

namespace syclect {
namespace {

/// The offsets and sizes of the tables on a 64-bit host.
namespace descriptor {
constexpr uint64_t Count = 2, Images = 8, HostEntries = 16, Size = 32;
} // namespace descriptor
namespace image {
constexpr uint64_t Kind = 2, Target = 8;
/// Both are (begin, end) pairs, counted back from the end of the image, since
/// version 3 dropped two fields before them.
constexpr uint64_t EntriesFromEnd = 32, PropertySetsFromEnd = 16;
} // namespace image
namespace set {
constexpr uint64_t Properties = 8, Size = 24;
} // namespace set
namespace property {
constexpr uint64_t Value = 8, ValueSize = 24, Size = 32;
} // namespace property

/// A descriptor has version 1, some images of the SYCL kind (4, later 8) and no
/// host entries.
bool isDescriptor(const Elf &Binary, uint64_t Address) {
  uint64_t Head = Binary.read<uint64_t>(Address).value_or(0);
  if (Address % 8 != 0 || (Head & ~0xffff0000ULL) != 1 || Head == 1 ||
      Binary.bytesFrom(Address).size() < descriptor::Size ||
      Binary.pointerAt(Address + descriptor::HostEntries) != 0)
    return false;
  uint64_t First = Binary.pointerAt(Address + descriptor::Images);
  uint8_t Kind = Binary.read<uint8_t>(First + image::Kind).value_or(0);
  return First != 0 && (Kind == 4 || Kind == 8) &&
         !Binary.stringAt(Binary.pointerAt(First + image::Target)).empty();
}

/// Each descriptor has a constructor that does nothing but pass it on. On
/// x86-64 its first instructions load the address into %rdi.
std::set<uint64_t> descriptorsOfConstructors(const Elf &Binary) {
  std::set<uint64_t> Found;
  uint64_t Array = Binary.dynamic(DT_INIT_ARRAY);
  uint64_t Size = std::min<uint64_t>(Binary.dynamic(DT_INIT_ARRAYSZ),
                                     Binary.bytesFrom(Array).size());
  for (uint64_t Entry = 0; Entry < Size; Entry += 8) {
    uint64_t Function = Binary.pointerAt(Array + Entry);
    std::string_view Code = Binary.bytesFrom(Function).substr(0, 32);
    for (size_t At = 0; At < Code.size(); ++At) {
      uint64_t Address = 0;
      if (Code[At] == '\xbf') // mov or movabs $address, %rdi
        Address = valueAt<uint32_t>(Code, At + 1).value_or(0);
      else if (Code.substr(At).starts_with("\x48\x8d\x3d")) // lea rel, %rdi
        Address =
            Function + At + 7 + valueAt<int32_t>(Code, At + 3).value_or(0);
      if (Address != 0 && isDescriptor(Binary, Address))
        Found.insert(Address);
    }
  }
  return Found;
}

/// For other processors and code models. It pages in the whole binary.
std::set<uint64_t> descriptorsAnywhere(const Elf &Binary) {
  std::set<uint64_t> Found;
  for (const Elf::Segment &Each : Binary.segments())
    for (uint64_t At = (8 - Each.Address % 8) % 8;
         auto Version = valueAt<uint16_t>(Each.Bytes, At); At += 8)
      if (*Version == 1 && isDescriptor(Binary, Each.Address + At))
        Found.insert(Each.Address + At);
  return Found;
}

class ImageReader {
public:
  ImageReader(const Elf &Binary, const DpcppRelease &Release,
              bool OnlyPlainKernel)
      : Binary(Binary), Release(Release), OnlyPlainKernel(OnlyPlainKernel) {
    for (const Elf::Segment &Each : Binary.segments())
      Budget = std::max(Budget, 64 * Each.Bytes.size());
  }

  Expected<> readDescriptor(uint64_t Address, std::vector<Image> &Images);

  bool HasPlainKernel = false;

private:
  Image readImage(uint64_t Address, uint64_t End);
  std::vector<uint64_t> namePointers(uint64_t Range);
  std::vector<Need> requirements(const std::vector<uint64_t> &Properties);
  template <class T> std::vector<uint64_t> numbers(uint64_t Property);
  std::vector<uint64_t> elements(uint64_t Range, uint64_t Size);
  std::string_view stringVia(uint64_t Pointer);
  bool spend(size_t Bytes);

  const Elf &Binary;
  const DpcppRelease &Release;
  const bool OnlyPlainKernel;
  /// Tables may share strings, so a damaged binary could name far more bytes
  /// than it has.
  size_t Budget = 0;
  bool Damaged = false;
};

bool ImageReader::spend(size_t Bytes) {
  Damaged = Damaged || Bytes > Budget;
  Budget -= std::min(Bytes, Budget);
  return !Damaged;
}

std::string_view ImageReader::stringVia(uint64_t Pointer) {
  if (Damaged)
    return {};
  std::string_view Text = Binary.stringAt(Binary.pointerAt(Pointer));
  Damaged = Text.empty();
  return spend(Text.size()) ? Text : std::string_view();
}

/// The addresses of the elements between the two pointers at Range.
std::vector<uint64_t> ImageReader::elements(uint64_t Range, uint64_t Size) {
  uint64_t Begin = Binary.pointerAt(Range);
  uint64_t Bytes = Binary.pointerAt(Range + 8) - Begin;
  if (Bytes % Size != 0 || Bytes > Binary.bytesFrom(Begin).size())
    Damaged = true;
  std::vector<uint64_t> Addresses;
  if (spend(Bytes))
    for (uint64_t At = 0; At < Bytes; At += Size)
      Addresses.push_back(Begin + At);
  return Addresses;
}

/// An old entry has its name where a new one has version 1 and kind 8.
std::vector<uint64_t> ImageReader::namePointers(uint64_t Range) {
  bool New = Binary.read<uint64_t>(Binary.pointerAt(Range) + 8) == 0x80001;
  std::vector<uint64_t> Pointers = elements(Range, New ? 56 : 32);
  for (uint64_t &Entry : Pointers)
    Entry += New ? 24 : 8;
  return Pointers;
}

/// A scalar stands in place of the size. An array starts with its own size in
/// bits.
template <class T>
std::vector<uint64_t> ImageReader::numbers(uint64_t Property) {
  uint64_t Address = Binary.pointerAt(Property + property::Value);
  uint64_t Size =
      Binary.read<uint64_t>(Property + property::ValueSize).value_or(0);
  if (Address == 0)
    return {Size};
  std::string_view Bytes = Binary.bytesFrom(Address).substr(0, Size);
  if (valueAt<uint64_t>(Bytes) == (Size - 8) * 8)
    Bytes.remove_prefix(8);
  std::vector<uint64_t> Values;
  if (spend(Size))
    for (size_t At = 0; auto Value = valueAt<T>(Bytes, At); At += sizeof(T))
      Values.push_back(*Value);
  return Values;
}

std::vector<Need>
ImageReader::requirements(const std::vector<uint64_t> &Properties) {
  std::set<uint64_t> Aspects;
  std::vector<uint64_t> Group, Dimensions, SubGroup;
  for (uint64_t Property : Properties) {
    std::string_view Name = stringVia(Property);
    if (Name == "aspects")
      for (uint64_t Number : numbers<uint32_t>(Property))
        Aspects.insert(Number);
    else if (Name == "reqd_work_group_size_uint64_t")
      Group = numbers<uint64_t>(Property);
    else if (Name == "reqd_work_group_size")
      Group = numbers<uint32_t>(Property);
    else if (Name == "work_group_num_dim")
      Dimensions = numbers<uint32_t>(Property);
    else if (Name == "reqd_sub_group_size")
      SubGroup = numbers<uint32_t>(Property);
  }
  std::vector<Need> Needs;
  // Negative numbers are the compiler's own marks, not aspects.
  for (uint64_t Number : Aspects)
    if (Number < 256)
      Needs.push_back({Release.aspectName(Number)});
  // So is a negative size, which stands for the device's primary one.
  if (SubGroup.size() == 1 && static_cast<int32_t>(SubGroup[0]) > 0 &&
      isEnforcedSubGroupSize(SubGroup[0]))
    Needs.push_back({std::string(feature::SubGroup), SubGroup[0]});
  if (Group.empty() || Group.size() > 3)
    return Needs;
  // The fastest dimension comes first, and ones pad the rest.
  if (!Dimensions.empty() && Dimensions[0] - 1 < Group.size())
    Group.resize(Dimensions[0]);
  uint64_t Items = 1;
  for (uint64_t Extent : Group)
    if (__builtin_mul_overflow(Items, Extent, &Items))
      Items = UINT64_MAX;
  Needs.push_back(
      {std::string(feature::WorkGroup), Items, {Group.rbegin(), Group.rend()}});
  return Needs;
}

Image ImageReader::readImage(uint64_t Address, uint64_t End) {
  Image Result;
  std::string_view Triple = stringVia(Address + image::Target);
  Result.Target = Triple.substr(0, Triple.find('-'));
  std::set<std::string_view> Functions;
  for (uint64_t Set : elements(End - image::PropertySetsFromEnd, set::Size)) {
    std::string_view Name = stringVia(Set);
    auto Properties = [&] {
      return elements(Set + set::Properties, property::Size);
    };
    if (Name == "SYCL/device requirements")
      Result.Needs = requirements(Properties());
    else if (Name == "SYCL/exported symbols")
      for (uint64_t Property : Properties())
        Functions.insert(stringVia(Property));
    else if (Name == "SYCL/devicelib metadata")
      return {};
  }
  if (OnlyPlainKernel &&
      (HasPlainKernel || !Result.Needs || !Result.Needs->empty()))
    return Result;
  for (uint64_t Entry : namePointers(End - image::EntriesFromEnd)) {
    std::string_view Name = stringVia(Entry);
    if (Functions.contains(Name) ||
        (OnlyPlainKernel && originOf(Name) != KernelOrigin::User))
      continue;
    Result.Kernels.emplace_back(Name);
    HasPlainKernel = OnlyPlainKernel;
    if (HasPlainKernel)
      break;
  }
  return Result;
}

Expected<> ImageReader::readDescriptor(uint64_t Address,
                                       std::vector<Image> &Images) {
  unsigned Count = *Binary.read<uint16_t>(Address + descriptor::Count);
  uint64_t Next = Binary.pointerAt(Address + descriptor::Images);
  for (unsigned I = 0; I < Count; ++I) {
    unsigned Version = Binary.read<uint16_t>(Next).value_or(0);
    if (Version > 3)
      return Error{"have version " + std::to_string(Version) +
                   ", which this release cannot read"};
    uint64_t Size = Version == 3 ? 80 : 96;
    Image Found = readImage(Next, Next + Size);
    if (Version == 0 || !spend(Size))
      return Error{"are damaged"};
    // The images of one descriptor share their target, so one more will do.
    bool IsLast = HasPlainKernel && !Found.Target.empty();
    if (!Found.Kernels.empty() || (OnlyPlainKernel && !Found.Target.empty()))
      Images.push_back(std::move(Found));
    if (IsLast)
      break;
    Next += Size;
  }
  return {};
}

} // namespace

bool Image::hasPlainKernel() const {
  return Needs && Needs->empty() &&
         std::ranges::count(Kernels, KernelOrigin::User, originOf) != 0;
}

Expected<std::vector<Image>> readImages(const Elf &Binary,
                                        const DpcppRelease &Release,
                                        bool OnlyPlainKernel) {
  std::set<uint64_t> Descriptors = descriptorsOfConstructors(Binary);
  if (Descriptors.empty())
    Descriptors = descriptorsAnywhere(Binary);
  if (Descriptors.empty())
    return Error{"have a layout that this release cannot read"};
  ImageReader Reader(Binary, Release, OnlyPlainKernel);
  std::vector<Image> Images;
  for (uint64_t Address : Descriptors)
    if (Expected<> Read = Reader.readDescriptor(Address, Images); !Read)
      return Read.error();
  if (OnlyPlainKernel && !Reader.HasPlainKernel)
    return readImages(Binary, Release);
  return Images;
}

} // namespace syclect
