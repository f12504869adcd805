#include "core/sim/state_variable.hpp"

#include <fmt/core.h>

#include "core/scene/words.hpp"

namespace shadowbox {

std::string StateVariable::text(std::int32_t held) const {
  if (type == Type::facing) return std::string(name_of(static_cast<Facing>(held)));
  return fmt::format("{} {}", type == Type::speed ? decimal_text(held) : std::to_string(held), unit);
}

}  // namespace shadowbox
