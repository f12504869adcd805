#include "core/sources/script/history.hpp"

#include "core/sources/script/memory_code.hpp"

namespace shadowbox {
namespace {

// After the mark come the cause and the last saved state, then stretches of ticks, and last a hash of the
// figures that they left. A stretch is whether it has figures, any such, its keys, and how many ticks they
// are held for.
constexpr std::size_t history_tail = sizeof(std::uint64_t);

std::string figure_bytes(const std::vector<BodyFigure>& figures) {
  std::string bytes;
  for (const auto& [body, figure] : figures) {
    put_bytes(bytes, body);
    put_bytes(bytes, figure.position);
    put_bytes(bytes, figure.size);
    put_bytes(bytes, figure.angle);
    put_bytes(bytes, figure.gone);
  }
  return bytes;
}

}  // namespace

bool is_history(std::string_view memory) {
  return memory.size() > memory_header && memory[memory_header] == static_cast<char>(MemoryMark::history);
}

std::string begin_history(std::string_view cause, std::string_view last_saved) {
  std::string history(memory_header, '\0');
  put_bytes(history, MemoryMark::history);
  put_text(history, cause);
  put_text(history, last_saved);
  put_bytes(history, std::uint64_t{0});
  return history;
}

std::string_view cause_of(std::string_view history) {
  return MemoryReader{history.substr(memory_header + 1)}.take_text();
}

std::string_view last_saved_in(std::string_view history) {
  MemoryReader reader{history.substr(memory_header + 1)};
  reader.take_text();
  return reader.take_text();
}

void add_to_history(std::string& history, Keys keys, const std::vector<BodyFigure>& before,
                    const std::vector<BodyFigure>& after) {
  const auto left =
      MemoryReader{std::string_view(history).substr(history.size() - history_tail)}.take<std::uint64_t>();
  history.resize(history.size() - history_tail);
  const std::string figures = figure_bytes(before);
  const bool has_figures = hash_text(figures) != left;
  const std::size_t last = history.size() - sizeof(KeySet) - sizeof(std::uint32_t);
  std::uint32_t count = 1;
  if (MemoryReader stretch{std::string_view(history).substr(last)};
      !has_figures && stretch.take<KeySet>() == key_set_of(keys)) {
    count += stretch.take<std::uint32_t>();
    history.resize(last);
  } else {
    put_bytes(history, has_figures);
    if (has_figures) put_text(history, figures);
  }
  put_bytes(history, key_set_of(keys));
  put_bytes(history, count);
  put_bytes(history, hash_text(figure_bytes(after)));
}

void each_tick_in(std::string_view history,
                  const std::function<void(Keys, const std::vector<BodyFigure>*)>& play) {
  MemoryReader reader{history.substr(memory_header + 1)};
  reader.take_text();
  reader.take_text();
  while (reader.rest.size() > history_tail) {
    const bool has_figures = reader.take<bool>();
    std::vector<BodyFigure> figures;
    for (MemoryReader list{has_figures ? reader.take_text() : ""}; !list.rest.empty();) {
      BodyFigure& each = figures.emplace_back(BodyFigure{list.take<std::uint32_t>()});
      each.figure.position = list.take<Point>();
      each.figure.size = list.take<Point>();
      each.figure.angle = list.take<double>();
      each.figure.gone = list.take<bool>();
    }
    const Keys keys = keys_in(reader.take<KeySet>());
    const auto count = reader.take<std::uint32_t>();
    for (std::uint32_t tick = 0; tick < count; ++tick)
      play(keys, has_figures && tick == 0 ? &figures : nullptr);
  }
}

}  // namespace shadowbox
