#include "core/search/parameter_sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/key_script.hpp"
#include "core/io/trace.hpp"
#include "core/run/narration.hpp"
#include "core/run/simulation.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/words.hpp"
#include "core/sources/script/load_script.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t most_cells = 10'000;

Result<std::vector<std::string>> parse_range(std::string_view text) {
  constexpr FineSpeed most = max_speed;
  const std::size_t dots = text.find("..");
  const std::size_t colon = text.find(':', dots);
  const auto first = parse_fine(text.substr(0, dots), -most, most);
  const auto last = parse_fine(text.substr(0, colon).substr(dots + 2), -most, most);
  const auto stride = colon == std::string_view::npos ? Result<FineSpeed>(fine_pixel)
                                                      : parse_fine(text.substr(colon + 1), 1, most);
  for (const auto* number : {&first, &last, &stride}) {
    if (!*number) return number->error();
  }
  const auto count = static_cast<std::size_t>(std::abs(*last - *first) / *stride) + 1;
  if (count > most_cells) return Error{fmt::format("{} values are over the limit of 10,000", grouped(count))};
  std::vector<std::string> values;
  for (FineSpeed value = *first; values.size() < count; value += *last < *first ? -*stride : *stride)
    values.push_back(fine_text(value));
  return values;
}

SweepCell required_cell(const World& world, const Requirements& required, const Budget& budget) {
  Findings findings = check(world, budget, {required});
  SweepCell cell{Soundness::faulty, {}, findings.states, findings.depth};
  cell.caches = findings.caches;
  if (!findings.faults.empty()) {
    cell.example = findings.faults[0];
    return cell;
  }
  const std::optional<bool> all = all_hold(required, world, findings);
  const bool is_faultless = findings.complete() || !world.traits().can_fault;
  cell.soundness =
      all == false ? Soundness::fails : (all && is_faultless ? Soundness::holds : Soundness::unknown);
  if (cell.soundness == Soundness::unknown && findings.ending == Ending::interrupted) return {};
  if (cell.soundness == Soundness::holds) cell.example = findings.win;
  for (const Requirement each : required) {
    if (all == true || !cell.cause.empty() || holds(each, world, findings) != all) continue;
    cell.cause = requirement_verdict(each, findings, world);
    if (each == Requirement::no_dead_end) cell.dead_end = findings.dead_end;
  }
  return cell;
}

Soundness soundness_of(const Findings& findings, bool solves, const World& world) {
  if (!findings.faults.empty()) return Soundness::faulty;
  const bool is_faultless = findings.complete() || !world.traits().can_fault;
  if (findings.win && (solves || is_faultless)) return Soundness::winnable;
  if (!solves && !world.has_goal()) return findings.complete() ? Soundness::safe : Soundness::unknown;
  return (findings.complete() && world.traits().can_fault) || (is_faultless && findings.has_no_win)
             ? Soundness::unwinnable
             : Soundness::unknown;
}

std::string reason_for(const SweepCell& found, bool solves) {
  const std::string states = grouped(found.states);
  switch (found.soundness) {
    case Soundness::pending: return "not tried";
    case Soundness::safe: return fmt::format("no fault in any of {} states", states);
    case Soundness::winnable: return (solves ? "" : "no fault, and a ") + example_text(*found.example);
    case Soundness::faulty: return example_text(*found.example);
    case Soundness::unwinnable:
      return fmt::format("no {}win in any of {} states", solves ? "" : "fault and no ", states);
    case Soundness::holds: return "all that is required holds";
    case Soundness::fails:
    case Soundness::unknown: break;
  }
  return fmt::format("no {} in the first {} states, to depth {}", solves ? "win" : "fault", states,
                     found.depth);
}

}  // namespace

Result<Variation> parse_variation(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    return Error{fmt::format("found {}, expected KEY=FROM..TO, such as step=1..40", in_quotes(text))};
  Variation variation{std::string(trimmed(text.substr(0, equals)))};
  for (std::string_view rest = text.substr(equals + 1);; rest.remove_prefix(rest.find(',') + 1)) {
    const std::string_view item = trimmed(rest.substr(0, rest.find(',')));
    const auto values =
        item.find("..") == std::string_view::npos ? std::vector{std::string(item)} : parse_range(item);
    if (!values) return Error{fmt::format("{}: {}", in_quotes(text), values.error().message)};
    variation.values.insert(variation.values.end(), values->begin(), values->end());
    if (rest.find(',') == std::string_view::npos || variation.values.size() > most_cells) return variation;
  }
}

std::vector<std::string> ParameterSweep::values(std::size_t cell) const {
  std::vector<std::string> found{variations[0].values[cell % columns()]};
  if (variations.size() > 1) found.push_back(variations[1].values[cell / columns()]);
  return found;
}

std::vector<std::string> ParameterSweep::settings(std::size_t cell) const {
  std::vector<std::string> found = values(cell);
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = variations[i].key + "=" + found[i];
  return found;
}

std::string ParameterSweep::reason(std::size_t cell) const {
  const SweepCell& found = cells[cell];
  if (!found.cause.empty()) return found.cause;
  return reason_for(found, solves) + (found.caches.empty() ? "" : '.' + cache_note(found.caches));
}

std::string ParameterSweep::description(std::size_t cell) const {
  return fmt::format("{} {}{}: {}", fmt::join(settings(cell), ", "),
                     cells[cell].soundness >= Soundness::holds ? "" : "is ", name_of(cells[cell].soundness),
                     reason(cell));
}

std::string ParameterSweep::csv() const {
  std::string text;
  for (const Variation& variation : variations) text += csv_text(variation.key) + ',';
  text += "result,states,example,ticks,shortest,keys";
  const bool has_caches =
      std::ranges::any_of(cells, [](const SweepCell& cell) { return !cell.caches.empty(); });
  if (has_caches) text += ",index";
  text += guessed.empty() ? "\n" : ",guessed\n";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const std::string& value : values(i))
      text += (parse_fine(value, -max_speed, max_speed) ? value : csv_text(value)) + ',';
    text += fmt::format("{},{},", name_of(cells[i].soundness), cells[i].states);
    const std::optional<Example>& example = cells[i].example;
    text += example ? fmt::format("{},{},{},{}", name_of(example->kind), example->keys.size(),
                                  example->shortest, csv_text(key_script(example->keys)))
                    : ",,,";
    if (has_caches) text += ',' + csv_text(cells[i].caches);
    if (!guessed.empty()) text += ',' + csv_text(fmt::format("{}", fmt::join(guessed, " ")));
    text += '\n';
  }
  return text;
}

Result<ParameterSweep> parse_sweep(const std::vector<std::string>& texts, bool solves,
                                   Requirements required) {
  if (solves && !required.empty() && required[0] != Requirement::win)
    required.insert(required.begin(), Requirement::win);
  std::vector<Variation> variations;
  for (const std::string& text : texts) {
    auto variation = parse_variation(text);
    if (!variation) return variation.error();
    variations.push_back(*std::move(variation));
  }
  if (variations.empty() || variations.size() > 2)
    return Error{fmt::format("found {} settings to vary, expected 1 or 2", variations.size())};
  const std::size_t count =
      variations[0].values.size() * (variations.size() == 2 ? variations[1].values.size() : 1);
  if (count > most_cells) return Error{fmt::format("{} cells are over the limit of 10,000", grouped(count))};
  return ParameterSweep{solves, std::move(variations), std::vector<SweepCell>(count), std::move(required)};
}

Result<ParameterSweep> plan_sweep(const Scene& scene, const std::vector<std::string>& texts, bool solves,
                                  Requirements required) {
  auto sweep = parse_sweep(texts, solves, std::move(required));
  if (!sweep) return sweep;
  const std::vector<Variation>& variations = sweep->variations;
  if (variations.size() == 2 && settings_clash(variations[0].key, variations[1].key, scene)) {
    return Error{fmt::format("one thing is varied twice, as {} and as {}", in_quotes(variations[0].key),
                             in_quotes(variations[1].key))};
  }
  Scene tried = scene;
  for (std::size_t cell = 0; cell < sweep->cells.size(); ++cell) {
    if (const auto applied = apply_settings(sweep->settings(cell), tried, load_script); !applied)
      return applied.error();
  }
  return sweep;
}

SweepCell try_cell(const Scene& scene, const ParameterSweep& sweep, std::size_t cell, const Budget& budget) {
  Scene varied = scene;
  if (!apply_settings(sweep.settings(cell), varied, load_script)) return {Soundness::unknown};
  const World world(std::move(varied));
  if (const auto playable = check_playable(world); !playable)
    throw RefusedTick(fmt::format("{}: {}", fmt::join(sweep.settings(cell), ", "), playable.error().message));
  if (!sweep.required.empty()) return required_cell(world, sweep.required, budget);
  Findings findings = sweep.solves ? solve(world, budget, Win::any) : find_first_fault(world, budget);
  const Soundness soundness = soundness_of(findings, sweep.solves, world);
  if (soundness == Soundness::unknown && findings.ending == Ending::interrupted) return {};
  SweepCell result{soundness, {}, findings.states, findings.depth};
  result.caches = findings.caches;
  if (soundness == Soundness::unknown && findings.ending >= Ending::too_large)
    result.cause = sweep.solves || (world.has_goal() && !world.traits().can_fault)
                       ? win_verdict(findings, world)
                       : fault_verdict(findings, world);
  if (findings.why_no_win) result.cause = findings.why_no_win->text;
  if (soundness == Soundness::faulty) result.example = std::move(findings.faults[0]);
  if (soundness == Soundness::winnable) result.example = std::move(findings.win);
  return result;
}

}  // namespace shadowbox
