// Guesses at a solution, by belief propagation between the cages (see bidder.hpp).
//
// On a hard board the beliefs don't settle: they wander, until they fall into a solution. Each lane
// wanders on its own. A guess only orders the search, so a bad one costs time, and nothing else.
#pragma once

#include <cmath>
#include <random>

#include "calcudoku/bidder.hpp"

// For each cell, the chance of each digit, by its bit.
using Guess = std::vector<std::array<float, MAX_SIZE>>;

class Beliefs {
public:
    Guess guess;

    Beliefs(int cells, int cages) : guess(cells), unread(cages) {}

    // Does a short piece of work, and says whether that made a new guess. No digit of the board may
    // be on trial.
    bool ponder(const Board& board) {
        if (unread) return read(board, --unread), false;
        if (sweeps_for_guess++ == 0) least_doubt = INFINITY;
        sweep();
        const bool is_sure =
            sweeps_for_guess >= FEWEST_SWEEPS && least_doubt <= SURE * needs.size();
        if (is_sure || sweeps_for_guess == MOST_SWEEPS) sweeps_for_guess = 0;
        return sweeps_for_guess == 0;
    }

    // Whether the guess was little more than chance. That lasts: the cages are too loose to lead.
    bool is_vague() const { return least_doubt > VAGUE * needs.size(); }

private:
    static constexpr int LONGEST_TABLE = 3000, FEWEST_SWEEPS = 10, MOST_SWEEPS = 100;
    static constexpr float SURE = 0.04f, VAGUE = 0.4f;  // Mean doubts of who meets a need.
    // Pride grows for so many sweeps, which forces a choice, and then falls, which undoes it.
    static constexpr int CYCLE = 200;
    static constexpr float MOST_PRIDE = 0.6f;

    int unread;  // Cages.
    std::vector<Bidder> bidders;
    std::vector<int> needs;  // Those that are not met yet.
    ByNeed totals = ByNeed(NEEDS), surest = ByNeed(NEEDS);
    Bidder::Desk desk;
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

    void add(Bidder bidder) {
        for (auto& [amount, need] : bidder.bids) {
            if (totals[need][0] == 0) needs.push_back(need);
            amount = Lanes::of([&](int) { return 0.5f + random() % 1000 / 1000.f; });
            totals[need] += amount;
        }
        bidders.push_back(std::move(bidder));
    }

    WIDE_VECTORS void sweep() {
        [[maybe_unused]] const FlushToZero flush;
        const Lanes pride = Lanes::of([&](int lane) {
            return MOST_PRIDE * ((phase + lane * CYCLE / Lanes::COUNT) % CYCLE) / CYCLE;
        });
        phase = (phase + 1) % CYCLE;
        rescale();
        for (int need : needs) surest[need] = 0;
        for (Bidder& bidder : bidders) bidder.answer(totals, surest, pride, desk);
        Lanes doubts;
        for (int need : needs) doubts += 1 - surest[need];
        for (int lane = 0; lane < Lanes::COUNT; ++lane)
            if (doubts[lane] < least_doubt) least_doubt = doubts[lane], take_guess(lane);
    }

    // Only the ratios between a line's bids matter. Left alone, their sum would drift.
    void rescale() {
        Lanes scales[2 * MAX_SIZE];
        for (int need : needs) scales[need / MAX_SIZE] += totals[need], totals[need] = 0;
        for (Lanes& scale : scales) scale = 1 / (scale + 1e-30f);
        for (Bidder& bidder : bidders)
            for (auto& [amount, need] : bidder.bids)
                amount *= scales[need / MAX_SIZE], totals[need] += amount;
    }

    void take_guess(int lane) {
        for (const Bidder& bidder : bidders)
            for (size_t i = 0; i < bidder.candidates.size(); ++i)
                guess[bidder.candidates[i].cell][bidder.candidates[i].bit] =
                    bidder.chances[i][lane];
    }
};
