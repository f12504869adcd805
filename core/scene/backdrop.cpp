#include "core/scene/backdrop.hpp"

namespace shadowbox {

bool Backdrop::operator==(const Backdrop& other) const {
  return content == other.content || (content && other.content && *content == *other.content);
}

}  // namespace shadowbox
