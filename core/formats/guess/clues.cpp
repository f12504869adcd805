#include "core/formats/guess/clues.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "core/scene/speeds.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

using Source = Clue::Source;

Clue named(const std::string& what, Source source, Vocabulary& words) {
  const Meaning& meaning = words(what);
  return meaning.sign == Sign::none ? Clue{} : Clue{meaning.sign, source, what, meaning};
}

/// In lower case, with only its letters.
std::string bare(std::string_view name) {
  std::string letters = lower_case(name.substr(0, 40));
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return letters;
}

/// As in `isSolid: true`, `walkable: false` and `damage: 5`.
Sign sign_of_flag(const MapProperty& property, Vocabulary& words) {
  const Meaning& meaning = words(property.name);
  const std::string key = bare(property.name);
  const auto flag = parse_flag(std::string_view(property.value).substr(0, 8));
  if (!meaning.is_plain || (meaning.sign == Sign::pickup && meaning.is_stock)) return Sign::none;
  if (!flag)
    return meaning.sign == Sign::hazard && parse_fine(property.value, 1, max_speed) ? Sign::hazard
                                                                                    : Sign::none;
  if (key.ends_with("walkable") || key.ends_with("passable"))
    return *flag == (meaning.sign == Sign::collision) ? Sign::collision : Sign::helper;
  if (key.ends_with("sensor") || key.ends_with("trigger")) return *flag ? Sign::helper : Sign::none;
  if (meaning.sign == Sign::collision || meaning.sign == Sign::wall)
    return *flag ? Sign::collision : Sign::scenery;
  if (meaning.sign == Sign::scenery) return *flag && key.starts_with("no") ? Sign::scenery : Sign::none;
  constexpr std::array said_by_flags{Sign::platform, Sign::ground, Sign::one_way, Sign::hazard,
                                     Sign::enemy,    Sign::pickup, Sign::ladder,  Sign::spring,
                                     Sign::goal,     Sign::crate,  Sign::player,  Sign::spawn};
  return *flag && std::ranges::count(said_by_flags, meaning.sign) > 0 ? meaning.sign : Sign::none;
}

/// As in `type: spike` and `bodyType: static`.
Sign sign_of_word(const MapProperty& property, Vocabulary& words) {
  static constexpr std::array<std::string_view, 9> keys{"kind", "class",     "tag",      "category", "role",
                                                        "name", "collision", "collider", "body"};
  const std::string key = bare(property.name);
  if (!property.is_text || (!key.ends_with("type") && std::ranges::count(keys, key) == 0)) return Sign::none;
  const std::string value = bare(property.value);
  if (key.starts_with("body") && (value == "static" || value == "dynamic"))
    return value == "static" ? Sign::collision : Sign::crate;
  if (key.starts_with("colli") && value == "none") return Sign::scenery;
  return words(property.value).sign;
}

bool names_another_map(const MapProperty& property) {
  static constexpr std::array<std::string_view, 8> keys{"to",        "tomap",       "nextlevel",   "nextmap",
                                                        "targetmap", "targetlevel", "destination", "scene"};
  static constexpr std::array<std::string_view, 7> no_places{"",     "left", "right", "up",
                                                             "down", "none", "null"};
  return property.is_text && std::ranges::count(no_places, bare(property.value)) == 0 &&
         std::ranges::count(keys, bare(property.name)) > 0;
}

/// A thing outranks a refusal to collide, and that a wall.
Clue property_clue(const std::vector<MapProperty>& properties, Vocabulary& words) {
  const auto rank = [](Sign sign) {
    return is_thing(sign)
               ? 4
               : (sign == Sign::platform ? 3 : (is_wall_like(sign) ? 1 : (sign == Sign::none ? 0 : 2)));
  };
  Clue best;
  for (const MapProperty& property : properties) {
    Sign sign = sign_of_flag(property, words);
    if (sign == Sign::none) sign = sign_of_word(property, words);
    if (rank(sign) <= rank(best.sign)) continue;
    best = {sign, Source::property, property.name + ':' + property.value};
    best.is_amount =
        (sign == Sign::pickup || sign == Sign::hazard) && parse_fine(property.value, 1, max_speed);
  }
  return best;
}

Clue picture_clue(const MapLayer& layer, const Clue& of_layer, const Traits& traits, bool is_object,
                  Vocabulary& words) {
  if (!traits.number || (is_thing(of_layer.sign) && of_layer.sign != Sign::spawn)) return {};
  Meaning meaning = words(traits.image_name);
  // A sheet of "items" furnishes rooms too, so in a tile layer only its surest names count.
  if (meaning.sign == Sign::none && of_layer.sign == Sign::none) {
    meaning = words(traits.sheet_name);
    if (!is_object && meaning.sign != Sign::hazard && meaning.sign != Sign::ladder &&
        meaning.sign != Sign::collision)
      return {};
  }
  const bool counts = (is_thing(meaning.sign) && meaning.sign != Sign::crate && meaning.sign != Sign::box) ||
                      meaning.sign == Sign::collision;
  return counts ? Clue{meaning.sign, Source::picture, fmt::format("{}:#{}", layer.names[0], *traits.number),
                       meaning}
                : Clue{};
}

/// What is in a layer or a group that is named one-way is one-way, unless it is a thing or only a picture.
bool is_overruled(Sign own, Sign of_group) {
  return of_group == Sign::one_way && !is_thing(own) && own != Sign::scenery;
}

Clue value_clue(const MapLayer& layer, const Clue& of_layer, const Traits& value, Vocabulary& words) {
  Clue clue = named(value.type, Source::value, words);
  for (const std::string& group : value.tags) {
    if (const Clue of_group = named(group, Source::value, words);
        clue.sign == Sign::none || is_overruled(clue.sign, of_group.sign))
      clue = of_group;
  }
  const bool layer_decides = clue.sign == Sign::none || is_overruled(clue.sign, of_layer.sign) ||
                             (of_layer.sign == Sign::scenery && clue.sign != Sign::one_way) ||
                             (is_wall_like(clue.sign) && is_thing(of_layer.sign)) ||
                             ((clue.sign == Sign::ground || clue.sign == Sign::turf) &&
                              of_layer.sign == Sign::collision && value.type != "floor");
  if (layer_decides) clue = of_layer;
  if (clue.sign == Sign::none || clue.sign == Sign::foreground) clue.sign = Sign::filled;
  clue.source = Source::value;
  clue.what = fmt::format("{}:{}", layer.names[0], value.name);
  return clue;
}

/// Whether a layer's name says where it is drawn, as "Above Player" does.
bool names_a_depth(const std::string& name) {
  constexpr std::array depths{"above", "below", "under", "behind", "over", "front", "beneath"};
  return std::ranges::any_of(
      depths, [lower = lower_case(name)](const char* word) { return lower.find(word) != std::string::npos; });
}

}  // namespace

Clue clue_of_layer(const MapLayer& layer, Vocabulary& words) {
  const Clue said = property_clue(layer.properties, words);
  Clue clue;
  for (const std::string& name : layer.names) {
    Clue next = named(name, Source::layer, words);
    if (next.sign == Sign::player && names_a_depth(name)) next = {};
    if (clue.sign == Sign::none || (next.sign == Sign::scenery && clue.sign != Sign::one_way) ||
        is_overruled(clue.sign, next.sign))
      clue = next;
  }
  if (said.sign != Sign::none && ((is_thing(said.sign) && !said.is_amount) || !is_thing(clue.sign)) &&
      (said.sign != Sign::collision || clue.sign != Sign::platform))
    clue = said;
  clue.source = Source::layer;
  clue.what = layer.names[0];
  return clue;
}

Clue own_clue(const Traits& traits, Vocabulary& words) {
  Clue clue = named(traits.type, Source::name, words);
  // A name can be anything, such as where a portal leads, so it refines only a class that says little.
  const bool says_little =
      clue.sign == Sign::none || clue.sign == Sign::spawn || clue.sign == Sign::collision;
  const Clue of_name = named(traits.name, Source::name, words);
  if (of_name.sign != Sign::none &&
      (says_little ||
       ((clue.sign == Sign::door || clue.sign == Sign::portal) && of_name.sign == Sign::goal) ||
       (clue.sign == Sign::pickup && of_name.sign == Sign::key))) {
    const bool is_marker = clue.sign == Sign::spawn;
    clue = of_name;
    clue.meaning.is_marker = clue.meaning.is_marker || is_marker;
  }
  for (const std::string& tag : traits.tags) {
    const Clue of_tag = named(tag, Source::name, words);
    if (clue.sign == Sign::none || (is_wall_like(clue.sign) && is_thing(of_tag.sign)) ||
        is_overruled(clue.sign, of_tag.sign))
      clue = of_tag;
  }
  const Clue said = property_clue(traits.properties, words);
  const bool refines = is_wall_like(clue.sign) &&
                       (!is_wall_like(said.sign) || said.sign == Sign::platform || clue.sign == Sign::ground);
  const bool is_a_key = clue.sign == Sign::pickup && said.sign == Sign::key;
  const bool is_vague = clue.sign == Sign::none || (clue.sign == Sign::spawn && !said.is_amount) ||
                        clue.sign == Sign::box || (clue.sign == Sign::lever && is_wall_like(said.sign));
  return said.sign != Sign::none && (is_vague || refines || is_a_key) ? said : clue;
}

Clue clue_of(const MapLayer& layer, const Clue& of_layer, const Traits& traits, const MapObject* object,
             Vocabulary& words) {
  if (object == nullptr && traits.is_value) return value_clue(layer, of_layer, traits, words);
  if (object != nullptr && object->is_text) return {Sign::label, Source::value, layer.names[0] + ":text"};
  Clue own = own_clue(traits, words);
  const bool is_never_scenery = own.sign == Sign::player || own.sign == Sign::one_way ||
                                (own.sign == Sign::goal && leads_elsewhere(traits));
  if (of_layer.sign == Sign::scenery && !is_never_scenery) return of_layer;
  // Games often turn off the usual collision of what they let the player jump through.
  if (own.sign == Sign::scenery && own.source == Source::property && of_layer.sign == Sign::one_way) own = {};
  if (own.is_amount && (of_layer.sign == Sign::player || of_layer.sign == Sign::spawn)) own = {};
  if (own.sign == Sign::helper && of_layer.sign == Sign::collision && of_layer.meaning.is_barrier)
    return of_layer;
  if (own.sign != Sign::none && is_overruled(own.sign, of_layer.sign)) return of_layer;
  if (object != nullptr && (own.sign == Sign::none || own.sign == Sign::helper || own.sign == Sign::lever) &&
      !is_wall_like(of_layer.sign)) {
    const auto way_on = std::ranges::find_if(traits.properties, names_another_map);
    if (way_on != traits.properties.end())
      return {Sign::portal, Source::property, way_on->name + ':' + way_on->value};
  }

  const bool layer_says_more =
      (is_thing(of_layer.sign) && of_layer.sign != Sign::spawn) || of_layer.sign == Sign::platform;
  const bool says_only_that_it_is_there = own.sign == Sign::collision || own.sign == Sign::ground ||
                                          own.sign == Sign::turf || own.sign == Sign::spawn ||
                                          (own.sign == Sign::helper && is_thing(of_layer.sign));
  if (own.sign != Sign::none && !(layer_says_more && says_only_that_it_is_there)) return own;
  if (Clue seen = picture_clue(layer, of_layer, traits, object != nullptr, words); seen.sign != Sign::none)
    return seen;

  // What has a name of its own in a layer of starting places is something else's.
  if (of_layer.sign == Sign::spawn && !traits.type.empty()) return {};
  const bool is_vague =
      of_layer.sign == Sign::none || of_layer.sign == Sign::ground || of_layer.sign == Sign::turf;
  return is_vague && traits.has_shapes ? Clue{Sign::wall, Source::shapes, layer.names[0] + ":shapes"}
                                       : of_layer;
}

bool leads_elsewhere(const Traits& traits) {
  static constexpr std::array<std::string_view, 12> beginnings{"level",   "scene",   "map",   "room",
                                                               "next",    "target",  "dest",  "to",
                                                               "tolevel", "toscene", "tomap", "toroom"};
  return std::ranges::any_of(traits.properties, [](const MapProperty& property) {
    const std::string key = bare(property.name);
    return !parse_flag(property.value) && property.value != "null" &&
           std::ranges::any_of(beginnings, [&](std::string_view word) {
             return word.size() > 2 ? key.starts_with(word) : key == word;
           });
  });
}

}  // namespace shadowbox
