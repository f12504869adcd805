#include "core/formats/guesses.hpp"

#include <cctype>

#include "core/sim/ruleset.hpp"

namespace shadowbox {
namespace {

using List = std::initializer_list<std::string_view>;

/// A name's words, in lower case and the singular: "OneWay_platforms2" has one, way and platform.
class Name {
 public:
  explicit Name(std::string_view text) {
    constexpr std::size_t longest = 200;
    bool after_small = false;
    for (const char letter : text.substr(0, longest)) {
      const bool capital = letter >= 'A' && letter <= 'Z';
      const bool small = letter >= 'a' && letter <= 'z';
      if (!small && (!capital || after_small)) end_word();
      if (small || capital) words_ += letter;
      after_small = small;
    }
    end_word();
    words_ = lower_case(words_);
  }

  /// A word, or several in a row.
  bool has(List phrases) const {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
      for (std::size_t at = words_.find(phrase); at != std::string::npos; at = words_.find(phrase, at + 1)) {
        const std::string_view rest = std::string_view(words_).substr(at + phrase.size());
        if (words_[at - 1] == ' ' &&
            (rest.starts_with(' ') || rest.starts_with("s ") || rest.starts_with("es ")))
          return true;
      }
      return false;
    });
  }

  bool is_scenery() const {
    return has({"background", "bg", "back", "backdrop", "deco", "decor", "decoration", "detail", "shadow",
                "shading", "wall top", "parallax", "overlay", "no collision", "non solid"});
  }
  bool is_solid() const {
    return has({"wall", "solid", "collision", "collider", "collide", "collidable", "obstacle", "block",
                "blocked", "blocker", "bound", "boundary", "boundaries", "barrier", "platform", "slope",
                "fixture"});
  }
  /// Solid from the side, but walked on from above.
  bool is_ground() const { return has({"ground", "floor", "terrain", "grass", "sand", "land"}); }
  bool is_passable() const {
    return has({"ladder", "water", "lava", "spike", "hazard", "air", "empty", "trigger", "zone", "door",
                "rope", "path", "road", "walkable", "enemy", "enemies", "coin", "item"});
  }

  /// What the name says whichever way the level is seen.
  std::optional<Role> role() const {
    if (is_scenery() || has({"enemy", "enemies", "mob", "monster", "npc", "item", "coin", "camera"}))
      return std::nullopt;
    if (has({"one way", "oneway", "jump through", "jumpthrough", "jump thru", "semi solid", "semisolid"}))
      return Role::one_way;
    if (has({"pushable", "push block", "crate", "boulder"})) return Role::crate;
    if (is_solid()) return Role::wall;
    if (has({"goal", "exit", "finish"})) return Role::goal;
    if (has({"player", "hero", "spawn", "spawnpoint", "start"})) return Role::player;
    if (has({"ball"})) return Role::ball;
    if (words_ == " box " || words_ == " boxes ") return Role::crate;
    if (has({"label"})) return Role::label;
    if (has({"hazard"})) return Role::hazard;
    if (has({"pickup"})) return Role::pickup;
    if (has({"ladder"})) return Role::ladder;
    return std::nullopt;
  }

 private:
  void end_word() {
    if (words_.back() != ' ') words_ += ' ';
  }

  std::string words_ = " ";
};

class Guesser {
 public:
  Guesser(const Level& level, Model model) : level_(level), side_view_(ruleset_of(model).traits.jumps) {}

  Roles guess() && {
    for (const MapLayer& layer : level_.layers) guess_layer(layer);
    // With nothing else to stand on or bump into, "Ground" is the best there is.
    if (std::ranges::none_of(roles_, [](const auto& entry) { return entry.second == Role::wall; })) {
      for (const std::string& name : grounds_) roles_.emplace(name, Role::wall);
    }
    return std::move(roles_);
  }

 private:
  Role value_role(const MapLayer& layer, const std::string& alias) const {
    const Name name(alias);
    if (const auto role = name.role()) return *role;
    const Name owner(layer.names[0]);
    if (name.is_scenery() || name.is_passable() || owner.is_scenery() || owner.is_passable())
      return Role::ignore;
    if ((name.is_ground() || owner.is_ground()) && !side_view_) return Role::ignore;
    return owner.role().value_or(Role::wall);
  }

  /// Returns whether the map itself, rather than a name, says that this one collides.
  bool guess_member(const MapLayer& layer, const Traits& traits, const std::vector<Subject>& subjects) {
    const auto class_role = Name(traits.type).role();
    const std::size_t colon = traits.property.find(':');
    const auto property_role = traits.property.empty() ? std::nullopt
                                                       : role_of_property(traits.property.substr(0, colon),
                                                                          traits.property.substr(colon + 1));
    bool marked = false;
    for (const Subject& subject : subjects) {
      std::optional<Role> role;
      if (subject.type == Subject::Type::property) {
        role = property_role;
        marked = role != Role::ignore;
      } else if (subject.type == Subject::Type::object_class) {
        role = class_role;
      } else if (subject.type == Subject::Type::name) {
        if (!class_role && !property_role) role = Name(subject.what).role();
      } else if (subject.what.ends_with(":text")) {
        role = Role::label;
      } else if (subject.what.ends_with(":shapes")) {
        if (!Name(layer.names[0]).is_scenery()) role = Name(layer.names[0]).role().value_or(Role::wall);
        marked = true;
      } else {
        role = value_role(layer, subject.alias);
        marked = true;
      }
      if (role) roles_.emplace(subject.what, *role);
    }
    return marked;
  }

  void guess_layer(const MapLayer& layer) {
    bool marked = false;
    bool values = false;
    double covered = 0;
    for (const auto& [cell, count] : count_cells(layer)) {
      const CellKind& kind = level_.kinds[cell - 1];
      marked = guess_member(layer, kind, subjects_of(layer, kind)) || marked;
      values = values || !kind.name.empty();
      covered += static_cast<double>(count) * level_.cell_size.x * level_.cell_size.y;
    }
    for (const MapObject& object : layer.objects)
      marked = guess_member(layer, object, subjects_of(layer, object)) || marked;
    if (values || layer.decorative || (covered == 0 && layer.objects.empty())) return;

    const Name name(layer.names[0]);
    if (name.is_scenery()) return;
    for (const std::string& own : layer.names) {
      const auto role = Name(own).role();
      if (!role) continue;
      roles_.emplace(layer.names[0], *role);
      return;
    }
    // Where some members say that they collide, the rest do not; and what covers the map is walked on.
    const Point area = to_point(level_.area.size());
    if (marked || !name.is_ground() || covered > 0.6 * area.x * area.y) return;
    if (side_view_)
      roles_.emplace(layer.names[0], Role::wall);
    else
      grounds_.push_back(layer.names[0]);
  }

  const Level& level_;
  bool side_view_;
  Roles roles_;
  std::vector<std::string> grounds_;
};

}  // namespace

std::optional<Role> role_of_property(std::string_view name, std::string_view value) {
  std::string key = lower_case(name.substr(0, 32));
  std::erase_if(key, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  if (key.starts_with("is")) key.erase(0, 2);
  const auto among = [&](List words) { return std::ranges::find(words, key) != words.end(); };
  if (key == "bodytype") {
    const std::string type = lower_case(value.substr(0, 32));
    if (type == "static" || type == "dynamic") return type == "static" ? Role::wall : Role::crate;
  }
  const auto flag = parse_flag(value.substr(0, 32));
  if (!flag) return std::nullopt;
  if (among({"oneway", "jumpthrough"}) && *flag) return Role::one_way;
  if (among({"solid", "collides", "collide", "collision", "collidable", "blocked", "wall"}))
    return *flag ? Role::wall : Role::ignore;
  return std::nullopt;
}

Model guess_model(const Level& level, const std::vector<Subject>& subjects) {
  const auto side_view = [](std::string_view text) {
    return Name(text).has({"platform", "platformer", "side view", "sidescroller", "ladder", "jump", "gravity",
                           "parallax", "sky", "cloud", "one way", "oneway", "slope"});
  };
  if (Name(level.clues).has({"top down", "topdown"})) return Model::swept;
  const bool found =
      side_view(level.clues) ||
      std::ranges::any_of(level.layers, [&](const MapLayer& layer) { return side_view(layer.names[0]); }) ||
      std::ranges::any_of(subjects, [&](const Subject& subject) {
        return side_view(subject.what) || side_view(subject.alias);
      });
  return found ? Model::platformer : Model::swept;
}

Roles guess_roles(const Level& level, Model model) { return Guesser(level, model).guess(); }

Rules scaled_rules(Model model, Vec2 player_size) {
  // A run of six heights a second, and a jump of nearly three heights. The limits are those of a nudged move.
  const std::int32_t height = std::min(player_size.y, 2500);
  const auto speed = [&](std::int32_t thirtieths) { return std::max((height * thirtieths + 15) / 30, 1); };
  return {.model = model,
          .step = speed(300),
          .tick_rate = 60,
          .nudge = std::clamp(height / 5, 1, 64),
          .gravity = speed(50),
          .jump = speed(900),
          .max_fall = speed(1200),
          .coyote = 5};
}

}  // namespace shadowbox
