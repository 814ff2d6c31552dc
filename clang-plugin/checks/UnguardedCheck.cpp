// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// unguarded: a vendor's descriptor, asked without a test for its aspect.

#include "ast/Guard.h"
#include "checks/CheckContext.h"

using namespace clang;

namespace syclect::checks {
namespace {

ExpectedTest expectedTestFor(const Query &Asked) {
  // Who singles out a vendor or a back end has chosen the devices to ask.
  ExpectedTest Wanted{
      .Aspects = {Asked.What->Aspect},
      .OtherQuestions = {"vendor", "vendor_id", "name", "get_backend",
                         "architecture", "ext_oneapi_architecture_is",
                         "extensions", "has_extension"},
      .Device = Asked.Arguments.empty() ? Asked.Object : Asked.Arguments[0]};
  if (Asked.What->Aspect == "ext_oneapi_mipmap_anisotropy")
    llvm::append_values(Wanted.Aspects, "ext_oneapi_mipmap",
                        "ext_oneapi_bindless_images");
  if (Asked.What->Aspect == "ext_oneapi_bindless_images")
    llvm::append_values(Wanted.Aspects, "ext_oneapi_bindless_images_1d_usm",
                        "ext_oneapi_bindless_images_2d_usm");
  if (Asked.What->Name == "composite_device")
    Wanted.OtherQuestions.emplace_back("component_devices");
  return Wanted;
}

} // namespace

void checkUnguarded(CheckContext &File) {
  for (const Query &Asked : File.Code.Queries) {
    if (!Asked.What || Asked.What->Aspect.empty())
      continue;
    const ExpectedTest Wanted = expectedTestFor(Asked);
    Guard Tests(File, Wanted);
    if (Tests.protects(Asked.Call) || Tests.influences(Wanted.Device))
      continue;
    const StringRef Aspect = Asked.What->Aspect;
    File.report(Check::Unguarded, Asked,
                quotedName(Asked) + " throws on a device without aspect '" +
                    Aspect + "'; test 'has(sycl::aspect::" + Aspect +
                    ")' first");
  }
}

} // namespace syclect::checks
