#pragma once

// Keywords and numbers as people type and read them.

#include <shadowbox/scene.hpp>

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "core/scene/kinds.hpp"

namespace shadowbox {

using Words = std::span<const std::string_view>;

// In the order of their enumerations.
inline constexpr std::array<std::string_view, 4> facing_names{"down", "left", "up", "right"};
inline constexpr std::array<std::string_view, 4> model_names{"classic", "swept", "platformer", "script"};
inline constexpr std::array<std::string_view, 4> fit_names{"stretch", "repeat", "cover", "nine_slice"};
inline constexpr std::array<std::string_view, 5> gait_names{"idle", "run", "jump", "fall", "climb"};
/// Those that need no script.
inline constexpr Words builtin_model_names{model_names.data(), 3};
inline constexpr std::array<std::string_view, 2> winning_names{"all", "any"};
/// The kinds that a goal can accept.
inline constexpr Words mover_kind_names{kind_names.data(), 3};

constexpr std::string_view name_of(Kind kind) { return kind_names[static_cast<std::size_t>(kind)]; }
constexpr std::string_view name_of(Fit fit) { return fit_names[static_cast<std::size_t>(fit)]; }
constexpr std::string_view name_of(Gait gait) { return gait_names[static_cast<std::size_t>(gait)]; }
constexpr std::string_view name_of(Facing facing) { return facing_names[static_cast<std::size_t>(facing)]; }
constexpr std::string_view name_of(Model model) { return model_names[static_cast<std::size_t>(model)]; }

/// Whether a byte of UTF-8 is in the middle of a letter.
constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }
/// Changes only ASCII letters.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
/// In quotes for a message: cut short if long, and without control characters.
std::string in_quotes(std::string_view text);
/// "a, b or c".
std::string listed(Words words, std::string_view last_joint = "or");
/// The word that takes the fewest letter changes to reach. Needs at least one.
std::string_view nearest_word(std::string_view word, Words words);
/// Whether one word could be a slip for the other.
bool resembles(std::string_view a, std::string_view b);
/// "1 tick", "2 ticks".
std::string counted(std::size_t count, std::string_view one, std::string_view many = "");

/// Hundredths without needless decimals: 1000 is "10" and 50 is "0.5".
std::string decimal_text(std::int64_t hundredths);
/// Ten-thousandths, likewise: 12345 is "1.2345".
std::string fine_text(FineSpeed speed);
/// Rounded to two decimals, likewise.
std::string rounded_text(double value);
/// "#rrggbb", and "#rrggbbaa" when it is not opaque.
std::string color_text(Color color);

// Each of these errors says what was found and what was expected.

/// The word's place in the list, in any letter case.
Result<std::size_t> parse_word(std::string_view text, Words words);
Result<bool> parse_flag(std::string_view text);
Result<std::int32_t> parse_whole(std::string_view text, std::int32_t min, std::int32_t max);
/// A number with up to two decimals. It and its limits are in hundredths.
Result<std::int32_t> parse_hundredths(std::string_view text, std::int32_t min, std::int32_t max);
/// A number with up to four decimals. It and its limits are in ten-thousandths.
Result<FineSpeed> parse_fine(std::string_view text, FineSpeed min, FineSpeed max);
/// The two numbers of "3,4", "[3, 4]" or "3x4", as they are spelt.
Result<std::array<std::string_view, 2>> split_pair(std::string_view text);
/// Such a pair of whole numbers.
Result<Vec2> parse_pair(std::string_view text, std::int32_t min, std::int32_t max);
Result<Color> parse_color(std::string_view text);

}  // namespace shadowbox
