#include "core/formats/guess/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// How a word counts among the others of a name.
enum class Weight : std::uint8_t {
  /// Only alone: "ladder collision" is a ladder, and "enemy spawn" an enemy.
  light,
  /// The last one counts, as in English: a "key door" is a door, and a "door key" a key.
  plain,
  /// Wherever it stands: "background walls" are no walls. The first row that has a word wins.
  heavy,
};

struct WordRow {
  Sign sign;
  Weight weight;
  /// In the singular. Several words in a row are written as one.
  std::string_view words;
};

constexpr std::array word_rows{
    WordRow{Sign::scenery, Weight::heavy,
            "background bg back backdrop behind distant parallax deco decor decoration decorative decal "
            "detail scenery shadow shading walltop wallpaper overlay visual graphic art cosmetic"},
    WordRow{Sign::helper, Weight::heavy,
            "camera light lighting sound music audio checkpoint savepoint respawn npc dialog dialogue "
            "tutorial debug navigation navmesh waypoint"},
    WordRow{
        Sign::one_way, Weight::heavy,
        "oneway onesided jumpthrough jumpthru passthrough dropthrough fallthrough semisolid semicollision "
        "laddertop"},
    WordRow{Sign::hazard, Weight::heavy,
            "hazard spike lava acid death deadly dead kill killing killer lethal danger dangerous damage "
            "hurt harm harmful trap saw sawblade thorn laser poison donttouch"},
    WordRow{
        Sign::goal, Weight::heavy,
        "goal exit finish nextlevel levelend endlevel endoflevel endpoint endzone levelcomplete victory win"},
    WordRow{Sign::crate, Weight::heavy, "pushable pushblock pushbox pushrock pushstone movable moveable"},
    WordRow{Sign::enemy, Weight::plain,
            "enemy enemies monster mob foe hostile baddie baddies boss slime bat goblin skeleton zombie "
            "snake spider "
            "ghost orc rat crab bee fly flies turret"},
    WordRow{Sign::hazard, Weight::plain, "fire flame pit mine landmine tack cactus"},
    WordRow{Sign::pickup, Weight::plain,
            "pickup collectible collectable consumable token coin gem diamond jewel ruby crystal star heart "
            "fruit apple cherry cherries berry berries banana candy food potion powerup bonus treasure chest "
            "loot ammo health medkit money item"},
    WordRow{Sign::key, Weight::plain, "key keycard"},
    WordRow{Sign::ladder, Weight::plain, "ladder climb climbable climbing rope"},
    WordRow{Sign::spring, Weight::plain,
            "spring springboard trampoline bouncer bouncy bouncepad jumppad launchpad"},
    WordRow{Sign::door, Weight::plain, "door gate portcullis lock padlock keyhole"},
    WordRow{Sign::lever, Weight::plain, "switch lever button pressureplate pressurepad floorplate crank"},
    WordRow{Sign::portal, Weight::plain,
            "portal warp teleport teleporter transition levelchange changelevel mapchange levelswitch "
            "mapswitch sceneswitch"},
    WordRow{Sign::stairs, Weight::plain, "stair staircase stairway"},
    WordRow{Sign::crate, Weight::plain, "crate boulder"},
    WordRow{Sign::ball, Weight::plain, "ball football"},
    WordRow{Sign::goal, Weight::plain, "flag flagpole"},
    WordRow{Sign::label, Weight::plain, "label"},
    WordRow{Sign::player, Weight::plain, "player hero protagonist avatar"},
    WordRow{Sign::collision, Weight::plain,
            "playercollision unwalkable impassable unpassable boundary boundaries boundries"},
    WordRow{Sign::wall, Weight::plain,
            "wall block brick obstacle barrier bound border slope ramp fence ceiling"},
    WordRow{Sign::platform, Weight::plain, "platform ledge shelf shelves plank lift"},
    WordRow{Sign::ground, Weight::plain, "ground floor terrain land earth dirt"},
    WordRow{Sign::helper, Weight::plain,
            "water air empty void path route patrol road sign text message walkable passable sky cloud roof "
            "minecart mineshaft"},
    WordRow{Sign::collision, Weight::light,
            "collision colision collider collide colliding collidable solid blocking blocked blocker hitbox "
            "fixture physics"},
    WordRow{Sign::spawn, Weight::light, "spawn spawner start starting entrance entry"},
    WordRow{Sign::portal, Weight::light, "end"},
    WordRow{Sign::foreground, Weight::light, "foreground fg front above over"},
    WordRow{Sign::turf, Weight::light, "grass sand snow"},
    WordRow{Sign::helper, Weight::light, "trigger sensor zone area"},
    WordRow{Sign::pickup, Weight::light, "gold"},
    WordRow{Sign::box, Weight::light, "box"},
    WordRow{Sign::none, Weight::light,
            "is has can tile layer object map level point position main top bottom left right up down big "
            "small moving static the of"},
};

constexpr std::string_view negatives = "no non not un without fake stop anti";
constexpr std::string_view colours = "red green blue yellow orange purple gold silver white black";
/// Words for how a level is seen, and how much each says.
constexpr std::array<std::pair<int, std::string_view>, 5> view_rows{
    {{6, "platformer sideview sidescroller sidescroll gravity"},
     {3, "platform oneway jumpthrough jump doublejump slope trampoline jumppad"},
     {2, "ladder parallax sky cloud spring ledge lift"},
     {-2, "overworld rpg roof road npc town village"},
     {-8, "topdown overhead"}}};

constexpr std::string_view lock_words = "lock locked padlock keyhole";
/// What a body has an amount of, more often than it is one.
constexpr std::string_view stock_words = "has health heart ammo money bonus loot food";
constexpr std::string_view need_words = "need needed require required collect unlock";
/// Words for what often ends a level, and how often. They are too unsure to be guessed from.
constexpr std::array<std::pair<int, std::string_view>, 3> goal_rows{
    {{3, "door gate portal trophy cup destination objective"},
     {2, "checkpoint target home house tent castle cave elevator rocket ship princess crown beacon"},
     {1, "savepoint altar shrine campfire bed stair"}}};

struct Entry {
  /// `word_rows.size()` if it is in none.
  std::size_t row = word_rows.size();
  int view = 0;
  bool is_negative = false;
  bool is_colour = false;
  bool is_lock = false;
  bool is_need = false;
  bool is_stock = false;
  int goal_likeness = 0;
  std::string_view word;
};

const std::unordered_map<std::string_view, Entry>& dictionary() {
  static const auto all = [] {
    std::unordered_map<std::string_view, Entry> entries;
    const auto each = [&](std::string_view words, auto change) {
      for (std::size_t start = 0; start < words.size();) {
        const std::string_view word = words.substr(start, words.find(' ', start) - start);
        entries[word].word = word;
        change(entries[word]);
        start += word.size() + 1;
      }
    };
    for (std::size_t row = 0; row < word_rows.size(); ++row)
      each(word_rows[row].words, [&](Entry& entry) { entry.row = row; });
    for (const auto& row : view_rows) each(row.second, [&](Entry& entry) { entry.view = row.first; });
    each(negatives, [](Entry& entry) { entry.is_negative = true; });
    each(colours, [](Entry& entry) { entry.is_colour = true; });
    each(lock_words, [](Entry& entry) { entry.is_lock = true; });
    each(need_words, [](Entry& entry) { entry.is_need = true; });
    each(stock_words, [](Entry& entry) { entry.is_stock = true; });
    for (const auto& row : goal_rows)
      each(row.second, [&](Entry& entry) { entry.goal_likeness = row.first; });
    return entries;
  }();
  return all;
}

/// In the singular or the plural. Null if it is not known.
const Entry* look_up(std::string_view word) {
  for (const std::string_view ending : {"", "s", "es"}) {
    if (!word.ends_with(ending)) continue;
    const auto found = dictionary().find(word.substr(0, word.size() - ending.size()));
    if (found != dictionary().end() && (ending.empty() || found->first.size() > 2)) return &found->second;
  }
  return nullptr;
}

/// "OneWay_platforms2" has one, way and platforms, and "BGTiles" has bg and tiles.
std::vector<std::string> words_in(std::string_view name) {
  constexpr std::size_t longest = 100;
  name = name.substr(0, longest);
  const auto is_capital = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
  const auto is_small = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_small(i) && !is_capital(i)) continue;
    const bool goes_on = i > 0 && (is_small(i) ? is_small(i - 1) || is_capital(i - 1)
                                               : is_capital(i - 1) && !(is_small(i + 1) && is_small(i + 2)));
    if (!goes_on) words.emplace_back();
    words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

/// Parts a word that is run together. Either all its parts are known, or a long one ends or starts it.
std::vector<const Entry*> parts_of(std::string_view word) {
  constexpr std::size_t long_word = 6;
  if (word.size() > 32) return {nullptr};
  // For each place, the known words that fill the rest.
  std::vector<std::vector<const Entry*>> rests(word.size() + 1);
  for (std::size_t start = word.size(); start-- > 0;) {
    for (std::size_t end = word.size(); end > start + 1 && rests[start].empty(); --end) {
      const Entry* entry =
          end == word.size() || !rests[end].empty() ? look_up(word.substr(start, end - start)) : nullptr;
      if (entry == nullptr) continue;
      rests[start] = rests[end];
      rests[start].insert(rests[start].begin(), entry);
    }
  }
  if (!rests[0].empty()) return rests[0];
  for (std::size_t size = word.size(); size >= long_word; --size) {
    if (const Entry* last = look_up(word.substr(word.size() - size));
        last != nullptr && last->word != "ground")
      return {nullptr, last};
    if (const Entry* first = look_up(word.substr(0, size))) return {first, nullptr};
  }
  return {nullptr};
}

/// Null stands for a word that is not known.
std::vector<const Entry*> entries_in(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  std::vector<const Entry*> entries;
  for (std::size_t i = 0; i < words.size();) {
    const Entry* joined = nullptr;
    std::size_t count = std::min<std::size_t>(3, words.size() - i);
    for (; count > 1; --count) {
      std::string all;
      for (const std::string& word : std::span(words).subspan(i, count)) all += word;
      if ((joined = look_up(all)) != nullptr) break;
    }
    for (const Entry* entry : joined != nullptr ? std::vector{joined} : parts_of(words[i]))
      entries.push_back(entry);
    i += count;
  }
  return entries;
}

Meaning meaning_of(std::string_view name) {
  Meaning meaning;
  std::optional<std::size_t> best;
  bool negated = false;
  bool follows_enemy = false;
  for (const Entry* entry : entries_in(name)) {
    const bool follows_negative = std::exchange(negated, entry != nullptr && entry->is_negative);
    meaning.is_plain = meaning.is_plain && entry != nullptr;
    if (entry == nullptr) continue;
    if (entry->is_colour && meaning.colour.empty()) meaning.colour = entry->word;
    if (std::abs(entry->view) > std::abs(meaning.view) && !follows_negative) meaning.view = entry->view;
    meaning.moves = meaning.moves || entry->word == "moving" || entry->word == "lift";
    meaning.is_route = meaning.is_route || entry->word.ends_with("path") || entry->word.ends_with("patrol") ||
                       entry->word == "route";
    meaning.is_lock = meaning.is_lock || (entry->is_lock && !follows_negative);
    meaning.is_need = meaning.is_need || entry->is_need;
    meaning.is_stock = meaning.is_stock || entry->is_stock;
    meaning.is_slope = meaning.is_slope || entry->word == "slope" || entry->word == "ramp";
    meaning.goal_likeness = std::max(meaning.goal_likeness, entry->goal_likeness);
    if (entry->row == word_rows.size() || word_rows[entry->row].sign == Sign::none) continue;
    const WordRow& row = word_rows[entry->row];
    meaning.is_marker = meaning.is_marker || row.sign == Sign::spawn;
    meaning.is_switch = meaning.is_switch || row.sign == Sign::lever;
    if (follows_negative) {
      if (is_wall_like(row.sign)) return {Sign::scenery, meaning.is_plain};
      if (entry->word == "walkable" || entry->word == "passable") return {Sign::collision, meaning.is_plain};
      continue;
    }
    meaning.is_barrier = meaning.is_barrier || (row.sign == Sign::collision && row.weight == Weight::plain);
    meaning.is_one_way = meaning.is_one_way || row.sign == Sign::one_way;
    // An "enemy wall", an "enemy area" or an "enemy path" only steers the enemies.
    if (follows_enemy && (meaning.is_route || entry->word == "area" || entry->word == "zone" ||
                          row.sign == Sign::collision || row.sign == Sign::wall))
      return {.sign = Sign::helper, .is_plain = meaning.is_plain, .is_route = meaning.is_route};
    follows_enemy = entry->word.starts_with("enem");
    meaning.is_broad = entry->word == "item";
    const bool wins =
        !best || row.weight > word_rows[*best].weight ||
        (row.weight == word_rows[*best].weight && (row.weight == Weight::plain || entry->row < *best));
    if (wins) best = entry->row;
  }
  if (best) meaning.sign = word_rows[*best].sign;
  return meaning;
}

}  // namespace

const Meaning& Vocabulary::operator()(const std::string& name) {
  // Digits mean nothing, and without them "wall1" to "wall99999" are one name.
  std::string key;
  for (const char letter : name) {
    const bool is_digit = letter >= '0' && letter <= '9';
    if (!is_digit || !key.ends_with(' ')) key += is_digit ? ' ' : letter;
  }
  const auto [entry, fresh] = known_.try_emplace(std::move(key));
  if (fresh) entry->second = meaning_of(entry->first);
  return entry->second;
}

}  // namespace shadowbox
