// Guesses at a solution, by belief propagation between the cages (see factor.hpp).
//
// On a hard board the beliefs don't settle: they wander, until they fall into a solution. Each lane
// wanders on its own. A guess only orders the search, so a bad one costs time, and nothing else.
#pragma once

#include <cmath>
#include <random>

#include "calcudoku/factor.hpp"

// For each cell, the marginal of each digit, by its bit.
using Guess = std::vector<std::array<float, MAX_SIZE>>;

class Beliefs {
public:
    Guess guess;

    Beliefs(int cells, int cages) : guess(cells), unread(cages) {}

    // Does a short piece of work, and says whether that made a new guess. No digit of the board may
    // be on trial.
    bool advance(const Board& board) {
        if (unread) return read(board, --unread), false;
        if (sweeps_for_guess++ == 0) least_doubt = INFINITY;
        sweep();
        const bool is_sure =
            sweeps_for_guess >= FEWEST_SWEEPS && least_doubt <= SURE * variables.size();
        if (is_sure || sweeps_for_guess == MOST_SWEEPS) sweeps_for_guess = 0;
        return sweeps_for_guess == 0;
    }

    // Whether the guess was little better than random. That lasts: the cages are too loose to lead.
    bool is_vague() const { return least_doubt > VAGUE * variables.size(); }

private:
    static constexpr int LONGEST_TABLE = 3000, FEWEST_SWEEPS = 10, MOST_SWEEPS = 100;
    static constexpr float SURE = 0.02f, VAGUE = 0.4f;  // Mean doubts about a variable.
    // Reinforcement grows for so many sweeps, which forces a choice, and then falls to undo it.
    static constexpr int CYCLE = 200;
    static constexpr float MOST_REINFORCEMENT = 1.2f;

    int unread;  // Cages.
    std::vector<Factor> factors;
    std::vector<int> variables;  // The digits that lines still lack.
    ByVariable totals = ByVariable(VARIABLES), surest = ByVariable(VARIABLES);
    Factor::Scratch scratch;
    int phase = 0, sweeps_for_guess = 0;
    float least_doubt = INFINITY;
    std::minstd_rand random;

    // The more fillings a cage has, the more roughly it is read.
    void read(const Board& board, int number) {
        const Slots& state = board.state.slots;
        const Cage& cage = board.cages[number];
        const int rows = board.state.rows[number];
        std::vector<int> open;
        for (int cell : cage.cells)
            if (several(state[cell])) open.push_back(cell);
        if (open.empty()) return;
        if (rows != State::NO_TABLE && rows <= LONGEST_TABLE)
            return add({board, Diagram(cage.table, rows, state), true});
        if (open.size() <= Row::CELLS)
            if (const Diagram diagram(cage, state); diagram.is_whole)
                return add({board, diagram, false});
        for (int cell : open) add({board, Diagram(cell, state), true});
    }

    void add(Factor factor) {
        for (auto& [odds, variable] : factor.messages) {
            if (totals[variable][0] == 0) variables.push_back(variable);
            odds = Lanes::of([&](int) { return 0.5f + random() % 1000 / 1000.f; });
            totals[variable] += odds;
        }
        factors.push_back(std::move(factor));
    }

    WIDE_VECTORS void sweep() {
        [[maybe_unused]] const FlushToZero flush;
        const Lanes reinforcement = Lanes::of([&](int lane) {
            return MOST_REINFORCEMENT * ((phase + lane * CYCLE / Lanes::COUNT) % CYCLE) / CYCLE;
        });
        phase = (phase + 1) % CYCLE;
        rescale();
        for (int variable : variables) surest[variable] = 0;
        for (Factor& factor : factors) factor.update(totals, surest, reinforcement, scratch);
        Lanes doubts;
        for (int variable : variables) doubts += 1 - surest[variable];
        for (int lane = 0; lane < Lanes::COUNT; ++lane)
            if (doubts[lane] < least_doubt) least_doubt = doubts[lane], take_guess(lane);
    }

    // Only the ratios between a line's messages matter. Left alone, their sum would drift.
    void rescale() {
        Lanes scales[2 * MAX_SIZE];
        for (int variable : variables)
            scales[variable / MAX_SIZE] += totals[variable], totals[variable] = 0;
        for (Lanes& scale : scales) scale = 1 / (scale + 1e-30f);
        for (Factor& factor : factors)
            for (auto& [odds, variable] : factor.messages)
                odds *= scales[variable / MAX_SIZE], totals[variable] += odds;
    }

    void take_guess(int lane) {
        for (const Factor& factor : factors)
            for (size_t i = 0; i < factor.candidates.size(); ++i)
                guess[factor.candidates[i].cell][factor.candidates[i].bit] =
                    factor.marginals[i][lane];
    }
};
