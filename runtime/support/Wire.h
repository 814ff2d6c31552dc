// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The binary form in which values pass between our processes and lie in the
/// cache. It never leaves the machine, so it is native and has no tags. A
/// struct takes part through a member fields(), which ties them, or through a
/// function forEachField(Value, Visit), which also names them.

#ifndef SYCLECT_SUPPORT_WIRE_H
#define SYCLECT_SUPPORT_WIRE_H

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

namespace syclect {

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T, class Visitor>
  requires requires(T Value) { Value.fields(); }
void forEachField(T &Value, Visitor Visit) {
  std::apply([&](auto &...Fields) { (Visit("", Fields), ...); },
             Value.fields());
}

class WireWriter {
public:
  std::string Bytes;

  template <Scalar T> void put(const T &Value) {
    Bytes.append(reinterpret_cast<const char *>(&Value), sizeof Value);
  }
  void put(const std::string &Text) {
    put(uint32_t(Text.size()));
    Bytes += Text;
  }
  template <class T> void put(const std::optional<T> &Value) {
    put(Value.has_value());
    if (Value)
      put(*Value);
  }
  template <class... Ts> void put(const std::variant<Ts...> &Value) {
    put(uint8_t(Value.index()));
    std::visit([this](const auto &Held) { this->put(Held); }, Value);
  }
  template <class K, class V> void put(const std::pair<K, V> &Entry) {
    put(Entry.first);
    put(Entry.second);
  }
  template <class T> void put(const T &Value) {
    if constexpr (requires { Value.begin(); }) {
      put(uint32_t(Value.size()));
      for (const auto &Item : Value)
        put(Item);
    } else {
      // One list of fields serves both directions; nothing is changed here.
      forEachField(
          const_cast<T &>(Value),
          [this](const char *, const auto &Field) { this->put(Field); });
    }
  }
};

class WireReader {
public:
  explicit WireReader(std::string_view Bytes) : Rest(Bytes) {}
  bool isComplete() const { return !Short && Rest.empty(); }

  template <Scalar T> void get(T &Value) {
    if (has(sizeof Value))
      take(sizeof Value).copy(reinterpret_cast<char *>(&Value), sizeof Value);
  }
  void get(std::string &Text) { Text = take(count()); }
  template <class T> void get(std::optional<T> &Value) {
    if (next<uint8_t>())
      get(Value.emplace());
  }
  template <class... Ts> void get(std::variant<Ts...> &Value) {
    int Index = next<uint8_t>();
    ((Index-- == 0 ? get(Value.template emplace<Ts>()) : void()), ...);
  }
  template <class K, class V> void get(std::pair<K, V> &Entry) {
    get(Entry.first);
    get(Entry.second);
  }
  template <class T> void get(std::vector<T> &Items) {
    Items.resize(count());
    for (T &Item : Items)
      get(Item);
  }
  template <class T, size_t N> void get(std::array<T, N> &Items) {
    count();
    for (T &Item : Items)
      get(Item);
  }
  template <class K, class V, class Less> void get(std::map<K, V, Less> &Map) {
    for (size_t Left = count(); Left > 0; --Left)
      get(Map.try_emplace(Map.end(), next<K>())->second);
  }
  template <class T> void get(T &Value) {
    forEachField(Value,
                 [this](const char *, auto &Field) { this->get(Field); });
  }

private:
  bool has(size_t Size) {
    Short |= Size > Rest.size();
    return !Short;
  }
  std::string_view take(size_t Size) {
    std::string_view Taken = Rest.substr(0, Size);
    Rest.remove_prefix(Size);
    return Taken;
  }
  template <class T> T next() {
    T Value{};
    get(Value);
    return Value;
  }
  /// Every item takes at least a byte, which bounds what a count can allocate.
  size_t count() {
    auto Count = next<uint32_t>();
    return has(Count) ? Count : 0;
  }

  std::string_view Rest;
  bool Short = false;
};

template <class T> std::string toWire(const T &Value) {
  WireWriter Writer;
  Writer.put(Value);
  return std::move(Writer.Bytes);
}

/// Nothing if bytes are missing or left over.
template <class T> std::optional<T> fromWire(std::string_view Bytes) {
  WireReader Reader(Bytes);
  T Value{};
  Reader.get(Value);
  if (!Reader.isComplete())
    return std::nullopt;
  return Value;
}

} // namespace syclect

#endif
