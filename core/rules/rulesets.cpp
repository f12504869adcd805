#include "core/rules/rulesets.hpp"

#include <array>

namespace shadowbox {

const Ruleset& ruleset_of(Model model) {
  static constexpr std::array rulesets{classic_ruleset, swept_ruleset, platformer_ruleset};
  return rulesets[static_cast<std::size_t>(model)]();
}

}  // namespace shadowbox
