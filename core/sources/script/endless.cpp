#include "core/sources/script/endless.hpp"

#include <fmt/format.h>
#include <cmath>
#include <map>
#include <set>

#include "core/sources/script/memory_code.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t sampled_states = 4000;

using ValuesByName = std::map<std::string, std::set<double>>;

/// Of states that are spread over the last tenth before an end.
void sample(ScriptState& state, const FoundStates& states, std::size_t end, ValuesByName& places,
            ValuesByName& numbers) {
  constexpr std::size_t most_values = 1'000'000;
  const World& world = *state.world;
  std::size_t values = 0;
  for (std::size_t i = 0; i < std::min(sampled_states, end / 10) && values < most_values; ++i) {
    state.read_key(states.key(end - 1 - i * std::max<std::size_t>(end / 10 / sampled_states, 1)));
    for (const auto& [body, figure] : state.changed) {
      places[world.body(body).name + ".x"].insert(figure.position.x);
      places[world.body(body).name + ".y"].insert(figure.position.y);
      places[world.body(body).name + ".angle"].insert(figure.angle);
    }
    for (const MemoryNumber& number : contents_of(state.memory).numbers) {
      if (std::isfinite(number.value)) numbers[number.path].insert(number.value);
    }
    values += state.changed.size() + state.memory.size() / 16;
  }
}

double farthest(const std::set<double>& values) {
  return values.empty() ? 0 : std::max(std::abs(*values.begin()), std::abs(*values.rbegin()));
}

}  // namespace

std::string sign_of_no_end(ScriptState state, const FoundStates& states, std::optional<std::size_t> depth) {
  // Now, and when there were a half and a quarter as many.
  std::array<ValuesByName, 3> places;
  std::array<ValuesByName, 3> numbers;
  for (std::size_t age = 0; age < places.size(); ++age)
    sample(state, states, states.count >> age, places[age], numbers[age]);
  if (numbers[0]["math.random"].size() > 1) return "each call of math.random makes a new state";
  for (const ValuesByName* all : {&places[0], &numbers[0]}) {
    for (const auto& [name, values] : *all) {
      std::vector<double> fine;
      std::ranges::copy_if(values, std::back_inserter(fine),
                           [](double value) { return std::fmod(value, 1.0 / 256) != 0; });
      // More values than pixels, or two that differ only by rounding.
      const bool is_dense =
          fine.size() > 100 && static_cast<double>(fine.size()) > fine.back() - fine.front();
      const auto twin =
          std::adjacent_find(fine.begin(), fine.end(), [](double a, double b) { return b - a < 1e-9; });
      if (is_dense || (fine.size() > 20 && twin != fine.end()))
        return fmt::format("{} takes ever more fractions, such as {}", name,
                           is_dense ? fine[fine.size() / 2] : *twin);
    }
  }
  if (!depth) return "";
  const auto grows = [](std::array<ValuesByName, 3>& all, const std::string& name) {
    return farthest(all[0][name]) > farthest(all[1][name]) && farthest(all[1][name]) > farthest(all[2][name]);
  };
  const double field = std::max(state.world->field().max.x, state.world->field().max.y);
  for (const auto& [name, values] : places[0]) {
    if ((farthest(values) > 2 * field || *values.begin() < -field / 4) && grows(places, name))
      return fmt::format("{} goes ever further from the field", name);
  }
  for (const auto& [name, values] : numbers[0]) {
    if (farthest(values) * 2 >= static_cast<double>(*depth) && grows(numbers, name))
      return fmt::format("{} keeps growing", name);
  }
  return "";
}

}  // namespace shadowbox
