// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Reading and writing the words and numbers of our text formats.

#ifndef SYCLECT_SUPPORT_TEXT_H
#define SYCLECT_SUPPORT_TEXT_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace syclect {

/// Drops spaces, tabs and line ends on both sides.
std::string_view trim(std::string_view Text);

/// Lowers ASCII letters only, whatever the host program's locale.
std::string lower(std::string_view Text);

bool contains(std::string_view Text, std::string_view Part);

/// The pieces between separators, empty ones included. They point into Text.
std::vector<std::string_view> split(std::string_view Text, char Separator);

std::string join(const std::vector<std::string> &Items,
                 std::string_view Separator);

std::string joinNumbers(const std::vector<uint64_t> &Numbers,
                        std::string_view Separator);

/// The value of the first line "KEY=VALUE", without spaces or quotes around it;
/// empty if there is none. Key is in lower case, and the text's may have any.
std::string valueOfKey(std::string_view Text, std::string_view Key);

/// "a, b, and 3 more".
std::string listAtMost(size_t Most, std::vector<std::string> Items);

/// At most Longest bytes, and whole characters.
std::string_view prefixOf(std::string_view Text, size_t Longest);

/// About that long, with "..." in place of the middle.
std::string abridge(std::string_view Text, size_t Longest);

/// Drops each word that has a digit, which leaves what two runs' lines share.
std::string withoutNumbers(std::string_view Line);

/// "1 kernel", "2 kernels".
std::string counted(size_t Count, std::string_view Noun);

/// Accepts decimal digits and nothing else: no sign, space or suffix.
std::optional<uint64_t> parseDecimal(std::string_view Text);

/// The first two numbers of a version: 24 and 35 of "24.35.30872".
std::pair<unsigned long, unsigned long> releaseOf(std::string_view Version);

/// "41" gives "A". It stops at the first pair that is not of hexadecimal
/// digits.
std::string bytesOfHex(std::string_view Digits);

/// "512 MiB", "7.5 GiB".
std::string formatBytes(uint64_t Bytes);

/// Spells control characters as escapes, so that a message stays on its line
/// and cannot drive a terminal.
std::string printable(std::string_view Text);

/// The same for a message of several lines, which keeps its line ends.
std::string printableLines(std::string_view Text);

/// JSON writers escape only the controls below the space. This escapes the
/// rest, in JSON's own notation.
std::string printableJson(std::string_view Json);

/// The number of UTF-8 characters.
size_t displayWidth(std::string_view Text);

/// One word of a POSIX shell command, whatever Text holds.
std::string shellQuote(std::string_view Text);

/// Replaces each occurrence of Old, which must not be empty.
std::string replaced(std::string Text, std::string_view Old,
                     std::string_view New);

/// Writes each byte that is not kept as %XX.
std::string percentEncoded(std::string_view Text, bool (*IsKept)(char));
/// Replaces each %XX by its byte.
std::string percentDecoded(std::string_view Text);

} // namespace syclect

#endif
