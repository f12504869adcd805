#include "core/formats/guess/summary.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// The first few different texts.
class Few {
 public:
  void add(const std::string& text) {
    if (std::ranges::count(texts_, text) > 0) return;
    if (texts_.size() < 3)
      texts_.push_back(text);
    else
      has_more_ = true;
  }
  bool empty() const { return texts_.empty(); }
  bool is_one() const { return texts_.size() == 1; }
  std::string text(std::string_view joint) const {
    std::vector<std::string> quoted;
    for (const std::string& each : texts_) quoted.push_back(in_quotes(each));
    if (has_more_) quoted.emplace_back("more");
    return listed(std::vector<std::string_view>(quoted.begin(), quoted.end()), joint);
  }

 private:
  std::vector<std::string> texts_;
  bool has_more_ = false;
};

/// The subject by which a user would most likely speak of it.
std::string usual_subject(const Member& member) {
  const Traits& traits = *member.traits;
  if (member.object == nullptr)
    return traits.name.empty() ? member.layer->names[0] : member.layer->names[0] + ':' + traits.name;
  return !traits.type.empty() ? traits.type : (!traits.name.empty() ? traits.name : member.layer->names[0]);
}

bool is_a_point(const Member& member) {
  return member.object != nullptr && std::ranges::all_of(member.object->outlines, [](const Outline& outline) {
           return outline.form == Outline::Form::point;
         });
}

}  // namespace

std::string view_sentence(const ViewGuess& view) {
  const std::vector<std::string_view> reasons(
      view.reasons.begin(), view.reasons.begin() + std::min<std::ptrdiff_t>(std::ssize(view.reasons), 2));
  return fmt::format(
      "Guessed {}, {}.", view.is_side_view() ? "a platformer" : "a top-down game",
      reasons.empty() ? "since nothing suggests a side view" : "from " + listed(reasons, "and"));
}

std::string guesses_sentence(const Casting& casting) {
  static constexpr std::array<std::pair<Role, std::string_view>, 11> titles{{{Role::wall, "walls"},
                                                                             {Role::one_way, "one-way walls"},
                                                                             {Role::player, "the player"},
                                                                             {Role::goal, "goals"},
                                                                             {Role::hazard, "hazards"},
                                                                             {Role::pickup, "pickups"},
                                                                             {Role::ladder, "ladders"},
                                                                             {Role::spring, "springs"},
                                                                             {Role::door, "doors"},
                                                                             {Role::crate, "crates"},
                                                                             {Role::ball, "balls"}}};
  std::map<Role, Few> sources;
  for (const Member& member : casting.members) {
    if (member.given_by.empty() && member.role != Role::ignore) sources[member.role].add(member.clue.what);
  }
  std::string text;
  for (const auto& [role, title] : titles) {
    if (sources.contains(role))
      text += fmt::format("{} {} from {}", text.empty() ? "Guessed" : ";", title, sources[role].text("and"));
  }
  return text.empty() ? text : text + '.';
}

std::string doubts_sentence(const Casting& casting) {
  static constexpr std::array<std::array<std::string_view, 2>, 4> verbs{
      {{}, {"does nothing", "do nothing"}, {"stays shut", "stay shut"}, {"stands open", "stand open"}}};
  std::map<Doubt, Few> doubtful;
  for (const Member& member : casting.members) {
    if (member.doubt != Doubt::none)
      doubtful[member.doubt].add(member.clue.what.empty() ? usual_subject(member) : member.clue.what);
  }
  std::string text;
  for (const auto& [doubt, few] : doubtful)
    text += fmt::format("{} {} {}", text.empty() ? "Not understood, so the game may differ:" : ";",
                        few.text("and"), verbs[static_cast<std::size_t>(doubt)][few.is_one() ? 0 : 1]);
  return text.empty() ? text : text + '.';
}

std::string needs_sentence(const Scene& scene, const std::string& command) {
  const Body& goal = *std::ranges::find(scene.bodies, Kind::goal, &Body::kind);
  Few names;
  for (const std::string& name : goal.needs.names) names.add(name);
  if (goal.needs.any())
    return fmt::format("Guessed that {} needs {}.", in_quotes(goal.name),
                       goal.needs.all ? "every pickup" : names.text("and"));
  return fmt::format("Guessed that {} needs no pickup. It may need them all: {} --set {}",
                     in_quotes(goal.name), command, for_a_shell(goal.name + ".needs=all"));
}

std::string advice_for(Role role, const Casting& casting, Vocabulary& words, const std::string& command) {
  struct Tally {
    std::size_t count = 0;
    bool is_of_cells = false;
    bool is_picture = false;
    std::size_t place = 0;
    int goal_likeness = 0;
  };
  // A door that was guessed to be in the way may be the way out instead.
  const auto is_free = [&](const Member& member) {
    return member.role == Role::ignore ||
           (role == Role::goal && member.given_by.empty() && member.clue.sign == Sign::door);
  };
  const auto goal_likeness = [&](const Member& member) {
    constexpr int of_a_shut_goal = 4;
    if (role != Role::goal || member.clue.sign == Sign::scenery || member.doubt == Doubt::does_nothing)
      return 0;
    if (member.clue.sign == Sign::goal) return of_a_shut_goal;
    return std::max({words(member.traits->type).goal_likeness, words(member.traits->name).goal_likeness,
                     member.clue.meaning.goal_likeness});
  };
  // A role that is given to one of these classes would take the place of one that is in use.
  std::set<std::string_view> taken;
  for (const Member& member : casting.members) {
    if (!is_free(member) && member.object != nullptr && !member.traits->type.empty())
      taken.insert(member.traits->type);
  }
  std::map<std::string, Tally> tallies;
  for (const Member& member : casting.members) {
    if (!is_free(member) || !member.given_by.empty() || member.is_used ||
        (role == Role::wall && is_a_point(member)))
      continue;
    const int likeness = goal_likeness(member);
    const bool is_picture =
        member.clue.sign == Sign::scenery || (member.clue.sign == Sign::helper && member.object != nullptr);
    if (role != Role::wall && likeness == 0 &&
        (member.object == nullptr || is_picture || member.doubt != Doubt::none ||
         member.role != Role::ignore))
      continue;
    const bool goes_by_name = member.object != nullptr && taken.contains(member.traits->type);
    if (goes_by_name && member.traits->name.empty()) continue;
    Tally& tally = tallies[goes_by_name ? member.traits->name : usual_subject(member)];
    tally = {tally.count + member.count, member.object == nullptr, is_picture,
             static_cast<std::size_t>(&member - casting.members.data()),
             std::max(tally.goal_likeness, likeness)};
  }
  // The lowest layer of several is usually the floor or the sky. A player or a goal is one of a kind.
  std::vector<std::pair<std::string, Tally>> likely(tallies.begin(), tallies.end());
  const auto lowest =
      std::ranges::min_element(likely, {}, [](const auto& entry) { return entry.second.place; });
  const std::size_t first_place = lowest == likely.end() ? 0 : lowest->second.place;
  std::ranges::stable_sort(likely, {}, [&](const auto& entry) {
    const Tally& tally = entry.second;
    const auto count = static_cast<std::int64_t>(tally.count);
    return role == Role::wall
               ? std::tuple{tally.is_picture ? 1 : 0, tally.count < 4, tally.place == first_place, -count}
               : std::tuple{-tally.goal_likeness, false, false, count};
  });
  if (likely.empty() ||
      (role != Role::wall && likely[0].second.count > 3 && likely[0].second.goal_likeness == 0))
    return "";
  Few few;
  for (const auto& entry : std::span(likely).first(std::min<std::size_t>(likely.size(), 3)))
    few.add(entry.first);
  return fmt::format(" Perhaps {}: {} --role {}", few.text("or"), command,
                     for_a_shell(fmt::format("{}={}", likely[0].first, name_of(role))));
}

std::string for_a_shell(std::string_view word) {
  constexpr std::string_view safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=:,+";
  if (!word.empty() && word.find_first_not_of(safe) == std::string_view::npos) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

void note_what_is_left_out(const Casting& casting, Vocabulary& words, Notes& notes) {
  std::map<std::string, std::pair<std::size_t, const char*>> left_out;
  std::vector<std::string> order;
  for (const Member& member : casting.members) {
    if (member.role != Role::ignore || !member.shape_roles.empty() || member.is_used ||
        !member.given_by.empty())
      continue;
    const auto says_one_way = [&](const std::string& name) { return words(name).is_one_way; };
    if (member.clue.sign == Sign::scenery && std::ranges::none_of(member.layer->names, says_one_way))
      continue;
    const bool is_value =
        member.object == nullptr && !member.traits->name.empty() && !member.traits->type.empty();
    const std::string what = member.object != nullptr && member.traits->type.empty()
                                 ? member.layer->names[0]
                                 : usual_subject(member) + (is_value ? " " + member.traits->type : "");
    const auto [entry, fresh] = left_out.try_emplace(what, 0, member.object != nullptr ? "object" : "cell");
    entry->second.first += member.count;
    if (fresh) order.push_back(what);
  }
  for (const std::string& what : order)
    notes.add("These have no role, so nothing collides with them",
              fmt::format("{} ({})", in_quotes(what), counted(left_out[what].first, left_out[what].second)));
}

}  // namespace shadowbox
