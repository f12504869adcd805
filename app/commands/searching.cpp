#include "app/commands/searching.hpp"

#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "core/search/proofs.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstdio>

namespace shadowbox {
namespace {

/// "5000", "5,000", "5e3", "5k", "1.5 GB", "512MiB". Also says whether it had a unit.
std::optional<std::pair<double, bool>> parse_amount(std::string_view typed) {
  std::string text = lower_case(typed);
  std::erase_if(text, [](char letter) { return letter == ',' || letter == '_' || letter == ' '; });
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  std::string_view unit(end);
  const bool has_unit = !unit.empty();
  if (unit.ends_with('b')) unit.remove_suffix(1);
  const double base = unit.size() == 2 && unit.ends_with('i') ? 1024 : 1000;
  const std::size_t power = unit.empty() ? 0 : std::string_view(" kmgt").find(unit[0]);
  if (failure != std::errc{} || power == std::string_view::npos || unit.size() > (base == 1024 ? 2 : 1))
    return std::nullopt;
  number *= std::pow(base, static_cast<double>(power));
  return number >= 1 && number <= 1e18 ? std::optional{std::pair{number, has_unit}} : std::nullopt;
}

}  // namespace

Result<SearchedLevel> read_level(const Arguments& arguments) {
  auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  return level_of(*std::move(opened), arguments.scene);
}

Result<Requirements> read_requirements(const Arguments& arguments) {
  auto required = parse_requirements(arguments.required);
  return required ? required : Error{"--require: " + required.error().message};
}

Status worse(Status a, Status b) {
  for (const Status status : {Status::bad_input, Status::no, Status::limit}) {
    if (a == status || b == status) return status;
  }
  return Status::fine;
}

Result<SearchedLevel> level_of(OpenedScene opened, const std::string& source) {
  if (opened.map && !opened.map->contents.no_walls.empty())
    return Error{fmt::format("{}: not searched, since the answer would not be about this level. {}", source,
                             opened.map->contents.no_walls)};
  World world(std::move(opened.file.scene));
  if (const auto playable = check_playable(world); !playable)
    return Error{source + ": " + playable.error().message};
  if (!opened.map) return SearchedLevel{std::move(world)};
  const MapContents& map = opened.map->contents;
  return SearchedLevel{std::move(world), map.guessed, map.level + 1, map.levels.size()};
}

std::string level_text(const SearchedLevel& level) {
  return level.levels_in_file > 1 ? fmt::format("Level {} of {}.", level.number, level.levels_in_file) : "";
}

void print_heading(const SearchedLevel& level) {
  for (const std::string& line : {guess_verdict(level.guessed), level_text(level)}) {
    if (!line.empty()) print_line(line);
  }
}

void add_level(JsonList& object, const SearchedLevel& level) {
  if (level.levels_in_file > 1) object.add("level", std::to_string(level.number));
}

void add_guessed(JsonList& object, const SearchedLevel& level) {
  JsonList parts = JsonList::array(Spacing::tight);
  for (const std::string& part : level.guessed) parts.add(json_string(part));
  if (!level.guessed.empty()) object.add("guessed", parts.text());
}

Result<Budget> read_budget(const Arguments& arguments, Budget budget) {
  if (!arguments.max_states.empty()) {
    const auto states = parse_amount(arguments.max_states);
    if (!states)
      return Error{fmt::format("--max-states: found {}, expected a count from 1, such as 500000 or 5M",
                               in_quotes(arguments.max_states))};
    budget.states = static_cast<std::size_t>(states->first);
  }
  if (!arguments.max_memory.empty()) {
    const auto memory = parse_amount(arguments.max_memory);
    if (!memory)
      return Error{fmt::format("--max-memory: found {}, expected an amount such as 500MB or 8GB",
                               in_quotes(arguments.max_memory))};
    const bool in_megabytes = !memory->second && memory->first < 100'000;
    budget.memory = static_cast<std::size_t>(memory->first * (in_megabytes ? 1e6 : 1));
  }
  if (!arguments.threads.empty()) {
    const auto threads = parse_whole(arguments.threads, 1, 1024);
    if (!threads) return Error{"--threads: " + threads.error().message};
    budget.threads = static_cast<std::size_t>(*threads);
  }
  return budget;
}

TerminalWatch::TerminalWatch(Budget& budget) {
  budget.watch = [this](const Progress& progress) {
    report(progress);
    return !StopRequests::any();
  };
}

TerminalWatch::~TerminalWatch() { clear_line(); }

void TerminalWatch::clear_line() {
  if (std::exchange(line_open_, false)) std::fputs("\r\033[K", stderr);
}

Meanwhile TerminalWatch::early_answers(const SearchedLevel& level) {
  return [this, &level](const Findings& so_far) {
    const std::string basis = level.guessed.empty() ? "" : ", with " + guessed_text(level.guessed);
    for (const std::string& answer : answers_so_far(so_far, level.world))
      tell_early(fmt::format("So far{}: {}", basis, answer));
  };
}

void TerminalWatch::tell_early(std::string line) {
  if (std::ranges::count(answers_, line) == 0) answers_.push_back(std::move(line));
}

void TerminalWatch::report(const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  for (; answers_printed_ < answers_.size() && now - began_ >= std::chrono::seconds(1); ++answers_printed_) {
    clear_line();
    note(heading + answers_[answers_printed_]);
  }
  if (now - reported_ < std::chrono::milliseconds(on_terminal_ ? 250 : 3000)) return;
  reported_ = now;
  line_open_ = on_terminal_;
  const std::string text =
      fmt::format("{}{} ({:.0f}% of budget)", heading, progress_text(progress), progress.spent * 100);
  // A terminal is told not to wrap, so that the next report covers this one however narrow it is.
  std::fputs((on_terminal_ ? "\r\033[K\033[?7l" + text + "\033[?7h" : text + '\n').c_str(), stderr);
}

Result<Searched> run_search(
    const Arguments& arguments,
    const std::function<Findings(const World&, const Budget&, const Meanwhile&)>& search) {
  auto budget = read_budget(arguments);
  if (!budget) return budget.error();
  auto level = read_level(arguments);
  if (!level) return level.error();
  TerminalWatch watch(*budget);
  Findings findings = search(level->world, *budget, watch.early_answers(*level));
  return Searched{*std::move(level), std::move(findings)};
}

}  // namespace shadowbox
