// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// States in the source what a program cannot do without, and what it would
/// rather have:
///
///     SYCLECT_REQUIRE("fp64,memory>=8GiB");
///     SYCLECT_PREFER("discrete");
///
/// The text is a string literal in the language of the variable of that name.
/// The declaration may stand in a namespace or a function, in C or C++, and
/// holds for the whole process. It needs no library, and takes effect with or
/// without the plugin, which only adds a check of the text.

#ifndef SYCLECT_REQUIRE_H
#define SYCLECT_REQUIRE_H

#define SYCLECT_REQUIRE(Text) SYCLECT_DETAIL_DECLARE(Requirement, 2, Text)
#define SYCLECT_PREFER(Text) SYCLECT_DETAIL_DECLARE(Preference, 3, Text)

#if defined(__ELF__) && !defined(__SYCL_DEVICE_ONLY__) &&                      \
    !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)

#ifdef __clang__
// -Wpedantic objects to __COUNTER__ since Clang 22.
#define SYCLECT_DETAIL_DECLARE(Kind, Number, Text)                             \
  _Pragma("clang diagnostic push")                                             \
      _Pragma("clang diagnostic ignored \"-Wpedantic\"")                       \
          SYCLECT_DETAIL_EXPAND(Kind, Number, Text, __LINE__, __COUNTER__)     \
              _Pragma("clang diagnostic pop")
// AddressSanitizer's padding would break the chain of notes; GCC adds none in a
// named section. In an inline function, --gc-sections would drop the note.
#define SYCLECT_DETAIL_KEEP __attribute__((no_sanitize("address"), retain))
#else
#define SYCLECT_DETAIL_DECLARE(Kind, Number, Text)                             \
  SYCLECT_DETAIL_EXPAND(Kind, Number, Text, __LINE__, __COUNTER__)
#define SYCLECT_DETAIL_KEEP
#endif

#define SYCLECT_DETAIL_EXPAND(Kind, Number, Text, Line, Id)                    \
  SYCLECT_DETAIL_NOTE(Kind, Number, Text, Line, Id)

// An ELF note, laid out as docs/record.md says.
#define SYCLECT_DETAIL_NOTE(Kind, Number, Text, Line, Id)                      \
  __attribute__((                                                              \
      used, aligned(4),                                                        \
      section(".note.syclect"))) SYCLECT_DETAIL_KEEP static const struct {     \
    unsigned OwnerSize, DescriptorSize, Type;                                  \
    char Owner[8];                                                             \
    char Place[sizeof(#Line "\0" __FILE__)];                                   \
    char Requirement[sizeof(Text)];                                            \
  } Syclect##Kind##Id = {8,                                                    \
                         sizeof(#Line "\0" __FILE__) + sizeof(Text),           \
                         Number,                                               \
                         "Syclect",                                            \
                         #Line "\0" __FILE__,                                  \
                         "" Text}

#elif defined(__cplusplus)
#define SYCLECT_DETAIL_DECLARE(Kind, Number, Text)                             \
  static_assert(sizeof("" Text) != 0, "")
#else
#define SYCLECT_DETAIL_DECLARE(Kind, Number, Text)                             \
  _Static_assert(sizeof("" Text) != 0, "")
#endif

#endif
