// A Stardoku as Python hands it to a search.
#pragma once

#include <utility>
#include <vector>

#include "common/require.hpp"

using Layout = std::vector<int>;                   // Each cell's region, or -1 for a blocked cell.
using Givens = std::vector<std::pair<int, bool>>;  // Cells, and whether each has a star.

inline void require_board(size_t cells, int regions, const Layout& layout, const Givens& givens) {
    require(layout.size() == cells, "the layout's length is out of range");
    for (int region : layout) require(region >= -1 && region < regions, "there is no such region");
    for (const auto& given : givens)
        require(size_t(given.first) < layout.size(), "there is no such cell");
}
