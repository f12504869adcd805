#pragma once

#include "core/formats/guess/vocabulary.hpp"
#include "core/formats/level/level.hpp"

namespace shadowbox {

/// An IntGrid value has no shape of its own. This gives it the one that the project names, and otherwise
/// gives each cell of a value that is named like a slope the shape that joins its neighbours. A slope that
/// stays square gets a note.
ValueShapes shape_cells(Level& level, const CellShapes& given, Vocabulary& words);

}  // namespace shadowbox
