// The groups of cells that walls enclose. `starcage_reading/walls.py` has the twin.
#pragma once

#include <numeric>
#include <string>

#include "stardoku/board.hpp"

inline Layout layout_within(size_t size, const std::string& upright, const std::string& flat) {
    require(size >= 1 && size <= 1000 && upright.size() == size * (size - 1) &&
                flat.size() == upright.size(),
            "the walls don't fit the size");
    Layout earlier(size * size);  // A cell of the same group; for the group's first, itself.
    std::iota(earlier.begin(), earlier.end(), 0);
    const auto first = [&](int cell) {
        while (earlier[cell] != cell) cell = earlier[cell];
        return cell;
    };
    for (size_t row = 0, cell = 0; row < size; row++)
        for (size_t column = 0; column < size; column++, cell++) {
            const int own = column && upright[cell - row - 1] == '0' ? first(cell - 1) : cell;
            const int above = row && flat[cell - size] == '0' ? first(cell - size) : own;
            earlier[cell] = earlier[std::max(own, above)] = std::min(own, above);
        }
    for (int cell = 0, groups = 0; cell < int(earlier.size()); cell++)  // Now for the numbers.
        earlier[cell] = earlier[cell] == cell ? groups++ : earlier[earlier[cell]];
    return earlier;
}
