// The Calcudoku search: it branches where the rules have failed most, and restarts when it is
// stuck.
#pragma once

#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include <random>
#include <utility>

#include "calcudoku/bands.hpp"
#include "common/bind.hpp"

using Givens = std::vector<std::pair<int, int>>;  // Cells with their digits.

template <int>  // To Python, each width must be a type of its own.
class Calcudoku {
public:
    Calcudoku(int size, const std::vector<int>& layout, const std::vector<Goals>& goals,
              const Givens& givens, bool last_is_zero)
        : board(size, cages_in(layout, goals.size()), goals),
          cells(size * size),
          last_is_zero(last_is_zero),
          last_seen(cells) {
        for (const auto& [cell, digit] : givens) {
            if (cell < 0 || cell >= cells || digit < 1 || digit > size)
                throw std::invalid_argument("a given is off the board, or no digit");
            dead_end |= !board.narrow(cell, just(digit));
        }
    }

    Outcome next(const Deadline& deadline) {
        for (int step = 1;; ++step) {
            if (step % 8 == 0 && deadline.passed()) return Outcome::paused;
            if (dead_end && !backtrack()) return Outcome::exhausted;
            dead_end = !propagate();
            if (dead_end) {
                if (!path.empty() && path.back().has) culprit = path.back().cell;
                ++failures;
                continue;
            }
            if (!has_implied_cages && !refuted.empty()) {
                has_implied_cages = true;  // Most boards are done before these would pay.
                add_implied_cages(board);
                continue;
            }
            const int cell = choose_cell();
            if (cell < 0) break;
            branch(cell, choose_digit(cell));
        }
        dead_end = true;
        failures = 0;
        return Outcome::found;
    }

    std::string solution() const {
        std::string values(cells, 0);
        for (int cell = 0; cell < cells; ++cell)
            values[cell] = char(lowest(board.state.slots[cell]) % (board.size + !last_is_zero));
        return values;
    }

    uint64_t nodes() const { return branches; }

private:
    // The cell has the digit; or, once all that follows from that has been seen, it does not.
    struct Decision {
        int cell;
        Digits digit;
        bool has;
    };
    using Path = std::vector<Decision>;

    Board board;
    const int cells;
    const bool last_is_zero;
    Slots last_seen;  // Each cell's latest digit: a restart, or a next solution, begins from there.
    // The cell whose digit failed last: it goes first until it has one that holds.
    int culprit = -1;
    Path path;
    std::vector<State> saved;   // From before each `has` on the path.
    std::vector<Path> refuted;  // The path at each restart, so that nothing is searched twice.
    size_t depth = 0;
    bool dead_end = false, has_implied_cages = false;
    uint64_t branches = 0;
    // Failures since the last restart or solution, and their limit.
    uint64_t failures = 0, patience = 50;
    std::minstd_rand random;

    static std::vector<std::vector<int>> cages_in(const std::vector<int>& layout, size_t count) {
        std::vector<std::vector<int>> cages(count);
        for (auto& cells : cages) cells.reserve(4);
        for (size_t cell = 0; cell < layout.size(); ++cell) {
            if (size_t(layout[cell]) >= count) throw std::invalid_argument("a cage has no goals");
            cages[layout[cell]].push_back(int(cell));
        }
        return cages;
    }

    void branch(int cell, Digits digit) {
        if (depth == saved.size()) saved.emplace_back();
        saved[depth++] = board.state;
        path.push_back({cell, digit, true});
        board.narrow(cell, digit);
        ++branches;
    }

    bool backtrack() {
        if (depth == 0) return false;
        while (!path.back().has) path.pop_back();
        path.back().has = false;
        if (failures < patience) {
            board.restore(saved[--depth]);
            return board.narrow(path.back().cell, ~path.back().digit);
        }
        refuted.push_back(std::exchange(path, {}));
        board.restore(saved[depth = 0]);
        failures = 0;
        patience += patience / 16;
        return true;
    }

    bool propagate() {
        do {
            if (!board.propagate()) return false;
            for (const Path& old : refuted)
                for (const auto& [cell, digit, has] : old) {
                    if (has && board.state.slots[cell] != digit) break;
                    if (!has && !board.narrow(cell, ~digit)) return false;
                }
        } while (!board.settled());
        return true;
    }

    // The open cell with the fewest candidates for the failures of its lines and cages, or -1.
    int choose_cell() {
        if (culprit >= 0 && several(board.state.slots[culprit])) return culprit;
        int best = culprit = -1;
        double best_score = 0;
        for (int cell = 0; cell < cells; ++cell) {
            const Digits digits = board.state.slots[cell];
            if (!several(digits)) {
                last_seen[cell] = digits;
                continue;
            }
            uint64_t weight = board.line_failures[board.row_of(cell)] +
                              board.line_failures[board.column_of(cell)];
            for (int cage : board.cages_of[cell]) weight += 4 * board.cage_failures[cage];
            const double score = double(weight) / (2 * popcount(digits) - 1);
            if (score > best_score) best = cell, best_score = score;
        }
        return best;
    }

    Digits choose_digit(int cell) {
        Digits digits = board.state.slots[cell];
        if (digits & last_seen[cell]) return last_seen[cell];
        for (int skipped = random() % popcount(digits); skipped > 0; --skipped)
            digits &= digits - 1;
        return just(lowest(digits));
    }
};

// The generator's inner loop. generator/two_steps.py gives the same answers.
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
                const Givens&, bool>(module, "Search");
    module.def("digits_left", digits_left);
    module.def("rounds_taken", rounds_taken);
}
