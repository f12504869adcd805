#include "core/rules/rulesets.hpp"

namespace shadowbox {

const Ruleset* ruleset_of(Model model) {
  switch (model) {
    case Model::classic: return &classic_ruleset();
    case Model::swept: return &swept_ruleset();
    case Model::platformer: return &platformer_ruleset();
    case Model::script: break;
  }
  return nullptr;
}

}  // namespace shadowbox
