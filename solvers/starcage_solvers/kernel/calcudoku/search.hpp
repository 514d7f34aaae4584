// The Calcudoku search: it branches where the rules have failed most, and restarts when it is
// stuck. Between restarts it *dives*: it follows a guess, and gives up after a few failures.
#pragma once

#include <memory>
#include <random>
#include <string>
#include <utility>

#include "calcudoku/bands.hpp"
#include "calcudoku/beliefs.hpp"
#include "common/search.hpp"

using Givens = std::vector<std::pair<int, int>>;  // Cells with their digits.

template <int>  // To Python, each width must be a type of its own.
class Calcudoku {
public:
    Trace trace;

    Calcudoku(int size, const std::vector<int>& layout, const std::vector<Goals>& goals,
              const Givens& givens, bool last_is_zero, const Strategy& strategy)
        : board(size, cages_in(layout, goals.size()), goals),
          cells(size * size),
          own_cages(int(goals.size())),
          last_is_zero(last_is_zero),
          uses{strategy.uses("restarts"), strategy.uses("cuts"), strategy.uses("activity"),
               strategy.uses("target")},
          last_seen(cells),
          random(strategy.seed + 1),
          guesses_help(strategy.uses("beliefs")) {
        board.claims = strategy.uses("claims");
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
            if (trace && origin) tell();
            if (dead_end) {
                ++failures, ++counts.conflicts;
                continue;
            }
            // Most boards are done before implied cages would pay.
            if (uses.implied_cages && (!refuted.empty() || !uses.restarts)) {
                uses.implied_cages = false, origin = "implied";
                add_implied_cages(board);
                continue;
            }
            if (depth == 0 && credit > 0 && !diving && guesses_help) {
                work_on_guess();
                continue;
            }
            const int cell = choose_cell();
            if (cell < 0) break;
            branch(cell, choose_digit(cell));
        }
        dead_end = has_found = true;
        failures = 0;
        end_dive();
        return Outcome::found;
    }

    std::string solution() const {
        std::string values(cells, 0);
        for (int cell = 0; cell < cells; ++cell)
            values[cell] = char(lowest(board.state.slots[cell]) % (board.size + !last_is_zero));
        return values;
    }

    Statistics statistics() const {
        Statistics all = counts;
        all.propagations = board.narrowings - counts.decisions;
        return all;
    }

private:
    // The cell has the digit; or, once all that follows from that has been seen, it does not.
    struct Decision {
        int cell;
        Digits digit;
        bool has;
    };
    using Path = std::vector<Decision>;

    Board board;
    const int cells, own_cages;
    const bool last_is_zero;
    struct {
        bool restarts, implied_cages, activity, last_seen;
    } uses;
    Slots last_seen;  // Each cell's latest digit: a restart, or a next solution, begins from there.
    Path path;
    std::vector<State> saved;   // From before each `has` on the path.
    std::vector<Path> refuted;  // The path at each restart, so that nothing is searched twice.
    size_t depth = 0;
    bool dead_end = false, has_found = false;
    Statistics counts;
    const char* origin = "start";  // Of the step that a trace has yet to hear of.
    const Path* broken = nullptr;  // The refuted path that made the last failure, if one did.
    // Failures since the last restart or solution, and their limit.
    uint64_t failures = 0, restart_limit = 50;
    std::minstd_rand random;

    static constexpr uint64_t DIVE_LIMIT = 4;
    static constexpr double PROVABLE_BITS = 12;  // With more, a proof is unlikely to come soon.
    std::unique_ptr<Beliefs> beliefs;
    // Steps of belief propagation, each about as long as a failure. The plain search earns them:
    // more the further it is from its end, and fewer after a solution, which guesses tend to find
    // again. It starts below 0, so that most boards are done without any.
    int64_t credit = -200;
    bool diving = false, guesses_help;
    // A dive fails where its guess is wrong, which says nothing of the board.
    FailureCounts before_dive;

    static std::vector<std::vector<int>> cages_in(const std::vector<int>& layout, size_t count) {
        std::vector<std::vector<int>> cages(count);
        for (auto& cells : cages) cells.reserve(4);
        for (size_t cell = 0; cell < layout.size(); ++cell) {
            if (size_t(layout[cell]) >= count) throw std::invalid_argument("a cage has no goals");
            cages[layout[cell]].push_back(int(cell));
        }
        return cages;
    }

    void work_on_guess() {
        if (!beliefs) beliefs = std::make_unique<Beliefs>(cells, own_cages);
        --credit;
        if (!beliefs->advance(board)) return;
        diving = guesses_help = !beliefs->is_vague();
        credit -= DIVE_LIMIT;
        before_dive = board.failure_counts;
    }

    void end_dive() {
        if (std::exchange(diving, false)) board.failure_counts = before_dive;
    }

    void branch(int cell, Digits digit) {
        if (depth == saved.size()) saved.emplace_back();
        saved[depth++] = board.state;
        path.push_back({cell, digit, true});
        board.narrow(cell, digit);
        ++counts.decisions, origin = "guess";
    }

    bool backtrack() {
        if (depth == 0) return false;
        while (!path.back().has) path.pop_back();
        path.back().has = false;
        if (!uses.restarts || failures < (diving ? DIVE_LIMIT : restart_limit)) {
            origin = "refuted";
            board.restore(saved[--depth]);
            return board.narrow(path.back().cell, ~path.back().digit);
        }
        restart();
        return true;
    }

    void restart() {
        if (!diving) {  // A dive has found no solution, and refuted too little to keep.
            refuted.push_back(path);
            const double distance = std::pow(std::min(bits_unrefuted() / PROVABLE_BITS, 2.0), 3);
            credit += int64_t(restart_limit * distance / (has_found ? 4 : 1));
            restart_limit += restart_limit / 16;
        }
        end_dive();
        path.clear();
        board.restore(saved[depth = 0]);
        failures = 0, ++counts.restarts, origin = "restart";
    }

    // The logarithm of the ways to choose the digits on trial, down to the first that was refuted.
    double bits_unrefuted() const {
        double bits = 0;
        size_t trials = 0;
        for (const Decision& decision : path) {
            if (decision.has) bits += std::log2(popcount(saved[trials++].slots[decision.cell]));
            else if (trials) break;
        }
        return bits;
    }

    bool propagate() {
        broken = nullptr;
        do {
            if (!board.propagate()) return false;
            for (const Path& old : refuted)
                for (const auto& [cell, digit, has] : old) {
                    if (has && board.state.slots[cell] != digit) break;
                    if (!has && !board.narrow(cell, ~digit)) return broken = &old, false;
                }
        } while (!board.settled());
        return true;
    }

    // The last digit may stand for 0, which is the lowest.
    uint32_t by_rank(uint32_t digits) const {
        if (!last_is_zero) return digits;
        return (digits << 1 | digits >> (board.size - 1)) & ((1u << board.size) - 1);
    }

    Fact fact_of(int cell, Digits digit, bool has) const {
        return {{cell}, {lowest_bit(by_rank(digit))}, has, 0};
    }

    Failure failure() const {
        Places places;
        if (broken) {
            std::vector<Fact> facts;
            for (const auto& [cell, digit, has] : *broken) {
                if (!has && board.state.slots[cell] != digit) continue;
                places.push_back(cell), facts.push_back(fact_of(cell, digit, true));
                if (!has) break;
            }
            return {"learned", places, facts};
        }
        if (board.failed >= 0)
            return {board.failed < own_cages ? "rule" : "cut", board.cages[board.failed].cells, {}};
        for (int cell = 0; cell < cells; ++cell)
            if (board.row_of(cell) == ~board.failed || board.column_of(cell) == ~board.failed)
                places.push_back(cell);
        return {"rule", places, {}};
    }

    void tell() {
        const std::string_view why = std::exchange(origin, nullptr);
        Masks candidates;
        for (int cell = 0; cell < cells; ++cell)
            candidates.push_back(by_rank(board.state.slots[cell]));
        std::optional<Fact> decision;
        if (why == "guess" || why == "refuted")
            decision = fact_of(path.back().cell, path.back().digit, path.back().has);
        trace(depth, why.data(), decision, candidates,
              dead_end ? std::optional(failure()) : std::nullopt);
    }

    // The open cell with the least doubt for the failures of its lines and cages, or -1.
    int choose_cell() {
        int best = -1;
        double best_score = 0;
        for (int cell = 0; cell < cells; ++cell) {
            const Digits digits = board.state.slots[cell];
            if (!several(digits)) {
                if (!diving) last_seen[cell] = digits;
                continue;
            }
            const auto& [of_lines, of_cages] = board.failure_counts;
            uint64_t weight = of_lines[board.row_of(cell)] + of_lines[board.column_of(cell)];
            for (int cage : board.cages_of[cell]) weight += 4 * of_cages[cage];
            const double doubt = diving ? 1.2 - likeliest(cell).second : 2 * popcount(digits) - 1;
            const double score = (uses.activity ? double(weight) : 1) / doubt;
            if (best < 0 || score > best_score) best = cell, best_score = score;
        }
        return best;
    }

    // The candidate that the guess favours, and its share of their marginals.
    std::pair<Digits, float> likeliest(int cell) const {
        const auto& marginals = beliefs->guess[cell];
        int best = lowest_bit(board.state.slots[cell]);
        float total = 1e-9f;
        for (Digits digits = board.state.slots[cell]; digits; digits &= digits - 1) {
            total += marginals[lowest_bit(digits)];
            if (marginals[lowest_bit(digits)] > marginals[best]) best = lowest_bit(digits);
        }
        return {just(best + 1), marginals[best] / total};
    }

    Digits choose_digit(int cell) {
        if (diving) return likeliest(cell).first;
        Digits digits = board.state.slots[cell];
        if (uses.last_seen && digits & last_seen[cell]) return last_seen[cell];
        for (int skipped = random() % popcount(digits); skipped > 0; --skipped)
            digits &= digits - 1;
        return just(lowest(digits));
    }
};
