#include "core/sources/link/connection.hpp"

namespace shadowbox {

std::unique_ptr<Connection> Connection::open(const Launch& /*launch*/) {
  throw RefusedTick("linking a game needs the desktop program");
}

}  // namespace shadowbox
