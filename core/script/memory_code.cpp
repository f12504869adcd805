#include "core/script/memory_code.hpp"

#include <fmt/format.h>

#include "core/io/unicode.hpp"

namespace shadowbox {
namespace {

class NumberFinder {
 public:
  explicit NumberFinder(std::string_view memory) : reader_{memory.substr(1)} {
    if (const auto random = reader_.take<std::uint64_t>(); random != 0)
      found.push_back({{}, "math.random", static_cast<double>(random >> 11U)});
    for (bool is_first = true; !reader_.rest.empty();) {
      const auto section = reader_.take<MemoryMark>();
      body_ = section == MemoryMark::extras ? reader_.take_text() : "";
      if (section == MemoryMark::shared) reader_.take<std::uint64_t>();
      const bool is_memory = section == MemoryMark::shared && std::exchange(is_first, false);
      read_table(section != MemoryMark::shared ? "" : (is_memory ? "memory" : "(shared)"), 0);
    }
  }

  std::vector<MemoryNumber> found;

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
      case MemoryMark::again: reader_.take<std::uint64_t>(); break;
      case MemoryMark::table: read_table(path, depth + 1); break;
      default: break;
    }
    if (number && depth < deepest && found.size() < most) found.push_back({body_, path, *number});
    return number ? fmt::format("[{}]", *number) : "[]";
  }

  static constexpr int deepest = 3;
  static constexpr std::size_t most = 1000;
  MemoryReader reader_;
  std::string_view body_;
};

}  // namespace

std::vector<MemoryNumber> numbers_in(std::string_view memory) {
  return memory.empty() ? std::vector<MemoryNumber>{} : NumberFinder(memory).found;
}

std::string joined_path(const std::string& path, const std::string& name) {
  return path + (path.empty() || name.empty() || name[0] == '[' ? "" : ".") + name;
}

}  // namespace shadowbox
