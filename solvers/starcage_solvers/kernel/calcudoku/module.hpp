// What Python sees of Calcudoku: the search, and the generator's inner loops.
#pragma once

#include "calcudoku/search.hpp"
#include "common/bind.hpp"

// calcudoku/two_steps.py has the twins of this and the next.
inline nb::bytes digits_left(int size, std::vector<std::vector<int>> cages,
                             const std::vector<Goals>& goals) {
    Board board(size, std::move(cages), goals, true);
    board.propagate();
    std::string counts;
    for (int cell = 0; cell < size * size; ++cell)
        counts += char(popcount(board.state.slots[cell]));
    return nb::bytes(counts.data(), counts.size());
}

// The rounds at a glance, the close ones that are taken when those are stuck, and the open cells.
inline std::tuple<int, int, int> rounds_taken(int size, std::vector<std::vector<int>> cages,
                                              const std::vector<Goals>& goals) {
    Board board(size, std::move(cages), goals, true);
    int glances = 0, close = 0;
    while (true) {
        if (board.take_round(true)) ++glances;
        else if (board.take_round(false)) ++close;
        else break;
    }
    const auto cells = board.state.slots.begin();
    return {glances, close, int(std::count_if(cells, cells + size * size, several))};
}

inline void bind_calcudoku(nb::module_& module) {
    module.attr("MAX_SIZE") = MAX_SIZE;
    nb::class_<Goals>(module, "Goals").def(nb::init<const std::vector<Goals::Given>&>());
    bind_search<Calcudoku<MAX_SIZE>, int, const std::vector<int>&, const std::vector<Goals>&,
                const Givens&, bool, const Strategy::Given&>(module, "Search");
    module.def("digits_left", digits_left);
    module.def("rounds_taken", rounds_taken);
}
