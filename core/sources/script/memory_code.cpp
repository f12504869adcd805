#include "core/sources/script/memory_code.hpp"

#include <fmt/format.h>

#include "core/io/unicode.hpp"

namespace shadowbox {
namespace {

class MemoryLister {
 public:
  explicit MemoryLister(std::string_view memory) : reader_{memory.substr(1)} {
    if (const auto random = reader_.take<std::uint64_t>(); random != 0)
      contents.numbers.push_back({"math.random", static_cast<double>(random >> 11U)});
    while (!reader_.rest.empty() && !reader_.takes(MemoryMark::history)) {
      const std::string_view start = reader_.rest;
      const auto mark = reader_.take<MemoryMark>();
      reader_.take<std::uint64_t>();
      const std::string_view name = reader_.take_text();
      if (mark == MemoryMark::variable) {
        read_value(std::string(name), 0);
      } else {
        read_table(std::string(name), 0);
      }
      contents.sections.push_back({name, start.substr(0, start.size() - reader_.rest.size())});
    }
  }

  MemoryContents contents;

 private:
  void read_table(const std::string& path, int depth) {
    while (!reader_.takes(MemoryMark::end)) read_value(joined_path(path, read_value("", deepest)), depth);
    read_value("", deepest);
  }

  /// Returns its name as a key.
  std::string read_value(const std::string& path, int depth) {
    std::optional<double> number;
    switch (const auto mark = reader_.take<MemoryMark>()) {
      case MemoryMark::no:
      case MemoryMark::yes: number = mark == MemoryMark::yes ? 1 : 0; break;
      case MemoryMark::whole: number = static_cast<double>(reader_.take<std::int64_t>()); break;
      case MemoryMark::real: number = reader_.take<double>(); break;
      case MemoryMark::text:
      case MemoryMark::body: return printable(reader_.take_text().substr(0, 40));
      case MemoryMark::fixture:
      case MemoryMark::fixture_upvalue:
      case MemoryMark::earlier_upvalue:
      case MemoryMark::again: reader_.take<std::uint64_t>(); break;
      case MemoryMark::label: reader_.take<std::uint32_t>(); return read_value(path, depth);
      case MemoryMark::function:
        reader_.take<std::uint64_t>();
        while (!reader_.takes(MemoryMark::end)) read_value("", deepest);
        break;
      case MemoryMark::table: read_table(path, depth + 1); break;
      default: break;
    }
    if (number && depth < deepest && contents.numbers.size() < most)
      contents.numbers.push_back({path, *number});
    return number ? fmt::format("[{}]", *number) : "[]";
  }

  static constexpr int deepest = 3;
  static constexpr std::size_t most = 1000;
  MemoryReader reader_;
};

}  // namespace

MemoryContents contents_of(std::string_view memory) {
  return memory.empty() ? MemoryContents{} : MemoryLister(memory).contents;
}

std::uint64_t hash_text(std::string_view text, std::uint64_t hash) {
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
  return hash * 0x100000001B3U;
}

std::string joined_path(const std::string& path, const std::string& name) {
  return path + (path.empty() || name.empty() || name[0] == '[' ? "" : ".") + name;
}

}  // namespace shadowbox
