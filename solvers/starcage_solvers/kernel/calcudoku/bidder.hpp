// One cage's part in belief propagation.
//
// Each line *needs* each digit once, and the cages *bid* for those needs. A cage weighs its
// fillings by how little its rivals bid for what they use, and then bids for the likely ones.
#pragma once

#include "calcudoku/board.hpp"
#include "calcudoku/diagram.hpp"
#include "common/lanes.hpp"

// By need: MAX_SIZE times the line, plus the digit's bit.
using ByNeed = std::vector<Lanes>;
constexpr int NEEDS = 2 * MAX_SIZE * MAX_SIZE;

class Bidder {
public:
    struct Bid {
        Lanes amount;
        int need;
    };
    struct Candidate {
        uint16_t cell, bit, place;
        uint16_t bids[2];  // For the digit in its row, and in its column.
    };
    std::vector<Bid> bids;
    std::vector<Candidate> candidates;
    std::vector<Lanes> chances;  // Of each candidate.

    // Room to work in, which the bidders share so that it stays in the cache.
    struct Desk {
        std::array<Lanes, Row::CELLS * MAX_SIZE> weights, through;  // By candidate.
        std::array<Lanes, 2 * Row::CELLS * MAX_SIZE> rivals, held;  // By bid.
        std::vector<Lanes> before, after;                           // By node.
    };

    // If the diagram never repeats a digit in a line, its cells in one line can bid as one.
    Bidder(const Board& board, const Diagram& diagram, bool never_repeats)
        : cells(int(diagram.cells.size())), nodes(int(diagram.nodes.size())) {
        std::vector<uint16_t> numbers(cells * MAX_SIZE);
        for (uint16_t place = 0; place < cells; ++place) {
            const auto cell = uint16_t(diagram.cells[place]);
            for (Digits digits = board.state.slots[cell]; digits; digits &= digits - 1) {
                const auto bit = uint16_t(lowest_bit(digits));
                const auto bid = [&](int line) {
                    return bid_for(line * MAX_SIZE + bit, never_repeats);
                };
                numbers[place * MAX_SIZE + bit] = uint16_t(candidates.size());
                candidates.push_back(
                    {cell, bit, place, {bid(board.row_of(cell)), bid(board.column_of(cell))}});
            }
        }
        chances.resize(candidates.size());
        for (uint16_t node = 0; node < nodes; ++node)
            for (const auto [candidate, next] : diagram.nodes[node])
                edges.push_back({node, uint16_t(next), numbers[candidate]});
        // The last cell goes first. Neighbours in the list seldom share a node, so no sum waits.
        const auto rank = [&](const Edge& edge) {
            return std::pair(-candidates[edge.candidate].place,
                             uint16_t(edge.from * 40503 + edge.candidate * 30011));
        };
        std::stable_sort(edges.begin(), edges.end(),
                         [&](const Edge& a, const Edge& b) { return rank(a) < rank(b); });
    }

    // `pride` is how much it favours what it believed before. Raises `surest` to its own chances.
    void answer(ByNeed& totals, ByNeed& surest, const Lanes& pride, Desk& desk) {
        for (size_t i = 0; i < bids.size(); ++i) {
            const Lanes total = totals[bids[i].need];
            desk.rivals[i] = max(total - bids[i].amount, total * ROUNDING) + LEAST_RIVALRY;
        }
        weigh(pride, desk);
        sum_paths(desk);
        std::fill_n(desk.held.begin(), bids.size(), 0);
        for (size_t i = 0; i < candidates.size(); ++i) {
            chances[i] = desk.through[i] * desk.weights[i];
            for (int bid : candidates[i].bids) desk.held[bid] += chances[i];
        }
        for (size_t i = 0; i < bids.size(); ++i) {
            auto& [amount, need] = bids[i];
            const Lanes chance = desk.held[i];
            const Lanes odds = (chance + least_chance) / (1 + LEAST_DOUBT - min(chance, 1));
            const Lanes others = max(totals[need] - amount, 0);
            amount = DAMPING * amount + (1 - DAMPING) * odds * desk.rivals[i];
            totals[need] = others + amount;
            surest[need] = max(surest[need], chance);
        }
    }

private:
    // Nothing is ever ruled out or certain, so that a wrong belief can be given up.
    static constexpr float LEAST_DOUBT = 0.02f, LEAST_RIVALRY = 1e-5f, LEAST_WEIGHT = 1e-12f;
    // Sums do best with more of this and products with less, so the lanes differ.
    Lanes least_chance = Lanes::of([](int lane) { return 3e-4f * (2 + lane * lane / 2); });
    static constexpr float DAMPING = 0.4f, ROUNDING = 1e-6f;

    struct Edge {
        uint16_t from, to, candidate;
    };
    int cells, nodes;
    std::vector<Edge> edges;

    uint16_t bid_for(int need, bool may_share) {
        for (uint16_t i = 0; may_share && i < bids.size(); ++i)
            if (bids[i].need == need) return i;
        bids.push_back({0, need});
        return uint16_t(bids.size() - 1);
    }

    // The weights of a cell add up to 1, which keeps their products within a float.
    void weigh(const Lanes& pride, Desk& desk) const {
        Lanes scales[Row::CELLS];
        for (size_t i = 0; i < candidates.size(); ++i) {
            const auto [row, column] = candidates[i].bids;
            desk.weights[i] = (1 + pride * chances[i]) / (desk.rivals[row] * desk.rivals[column]);
            scales[candidates[i].place] += desk.weights[i];
        }
        for (int place = 0; place < cells; ++place) scales[place] = 1 / scales[place];
        for (size_t i = 0; i < candidates.size(); ++i)
            desk.weights[i] = desk.weights[i] * scales[candidates[i].place] + LEAST_WEIGHT;
    }

    // For each candidate, the share of all paths that go through it, but for its own weight.
    void sum_paths(Desk& desk) const {
        if (desk.after.size() < size_t(nodes)) desk.after.resize(nodes), desk.before.resize(nodes);
        Lanes *const before = desk.before.data(), *const after = desk.after.data();
        std::fill_n(before, nodes, 0), std::fill_n(after, nodes, 0);
        std::fill_n(desk.through.begin(), candidates.size(), 0);
        after[Diagram::END] = 1;
        for (const Edge& edge : edges)
            after[edge.from] += desk.weights[edge.candidate] * after[edge.to];
        before[nodes - 1] = 1 / (after[nodes - 1] + 1e-35f);
        for (auto edge = edges.rbegin(), end = edges.rend(); edge != end; ++edge) {
            const Lanes here = before[edge->from];
            before[edge->to] += here * desk.weights[edge->candidate];
            desk.through[edge->candidate] += here * after[edge->to];
        }
    }
};
