// One cage, as a factor in belief propagation.
//
// There is a *variable* for each digit in each line: which cage holds it? A factor's *message* to
// a variable is the odds that it does. A factor weighs its fillings by how weak the other factors'
// messages are for the digits that they use, and from those weights come its *marginals*.
#pragma once

#include "calcudoku/board.hpp"
#include "calcudoku/diagram.hpp"
#include "common/lanes.hpp"

// A variable's number is MAX_SIZE times its line, plus its digit's bit.
using ByVariable = std::vector<Lanes>;
constexpr int VARIABLES = 2 * MAX_SIZE * MAX_SIZE;

class Factor {
public:
    struct Message {
        Lanes odds;
        int variable;
    };
    struct Candidate {
        uint16_t cell, bit, place;
        uint16_t messages[2];  // For the digit in its row, and in its column.
    };
    std::vector<Message> messages;
    std::vector<Candidate> candidates;
    std::vector<Lanes> marginals;  // Of each candidate.

    // Room to work in, which the factors share so that it stays in the cache.
    struct Scratch {
        std::array<Lanes, Row::CELLS * MAX_SIZE> weights, through;  // By candidate.
        std::array<Lanes, 2 * Row::CELLS * MAX_SIZE> others, held;  // By message.
        std::vector<Lanes> before, after;                           // By node.
    };

    // If the diagram never repeats a digit in a line, its cells in one line share their messages.
    Factor(const Board& board, const Diagram& diagram, bool never_repeats)
        : cells(int(diagram.cells.size())), nodes(int(diagram.nodes.size())) {
        std::vector<uint16_t> numbers(cells * MAX_SIZE);
        for (uint16_t place = 0; place < cells; ++place) {
            const auto cell = uint16_t(diagram.cells[place]);
            for (Digits digits = board.state.slots[cell]; digits; digits &= digits - 1) {
                const auto bit = uint16_t(lowest_bit(digits));
                const auto to = [&](int line) {
                    return message_to(line * MAX_SIZE + bit, never_repeats);
                };
                numbers[place * MAX_SIZE + bit] = uint16_t(candidates.size());
                candidates.push_back(
                    {cell, bit, place, {to(board.row_of(cell)), to(board.column_of(cell))}});
            }
        }
        marginals.resize(candidates.size());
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

    // Sends new messages, and raises `surest` to its own marginals. `totals` has the sum of the
    // messages to each variable. `reinforcement` is how much it favours what it believed before.
    void update(ByVariable& totals, ByVariable& surest, const Lanes& reinforcement,
                Scratch& scratch) {
        for (size_t i = 0; i < messages.size(); ++i) {
            const Lanes total = totals[messages[i].variable];
            scratch.others[i] = max(total - messages[i].odds, total * ROUNDING) + LEAST_OTHERS;
        }
        weigh(reinforcement, scratch);
        sum_paths(scratch);
        std::fill_n(scratch.held.begin(), messages.size(), 0);
        for (size_t i = 0; i < candidates.size(); ++i) {
            marginals[i] = scratch.through[i] * scratch.weights[i];
            for (int message : candidates[i].messages) scratch.held[message] += marginals[i];
        }
        for (size_t i = 0; i < messages.size(); ++i) {
            auto& [odds, variable] = messages[i];
            const Lanes marginal = scratch.held[i];
            const Lanes own_odds =
                (marginal + least_marginal) / (1 + LEAST_DOUBT - min(marginal, 1));
            const Lanes rest = max(totals[variable] - odds, 0);
            odds = DAMPING * odds + (1 - DAMPING) * own_odds * scratch.others[i];
            totals[variable] = rest + odds;
            surest[variable] = max(surest[variable], marginal);
        }
    }

private:
    // Nothing is ever ruled out or certain, so that a wrong belief can be given up.
    static constexpr float LEAST_DOUBT = 0.02f, LEAST_OTHERS = 1e-5f, LEAST_WEIGHT = 1e-12f;
    // Sums do best with more of this and products with less, so the lanes differ.
    Lanes least_marginal = Lanes::of([](int lane) { return 1e-4f * (2 + lane * lane / 2); });
    static constexpr float DAMPING = 0.4f, ROUNDING = 1e-6f;

    struct Edge {
        uint16_t from, to, candidate;
    };
    int cells, nodes;
    std::vector<Edge> edges;

    uint16_t message_to(int variable, bool may_share) {
        for (uint16_t i = 0; may_share && i < messages.size(); ++i)
            if (messages[i].variable == variable) return i;
        messages.push_back({0, variable});
        return uint16_t(messages.size() - 1);
    }

    // The weights of a cell add up to 1, which keeps their products within a float.
    void weigh(const Lanes& reinforcement, Scratch& scratch) const {
        Lanes scales[Row::CELLS];
        for (size_t i = 0; i < candidates.size(); ++i) {
            const auto [row, column] = candidates[i].messages;
            scratch.weights[i] =
                (1 + reinforcement * marginals[i]) / (scratch.others[row] * scratch.others[column]);
            scales[candidates[i].place] += scratch.weights[i];
        }
        for (int place = 0; place < cells; ++place) scales[place] = 1 / scales[place];
        for (size_t i = 0; i < candidates.size(); ++i)
            scratch.weights[i] = scratch.weights[i] * scales[candidates[i].place] + LEAST_WEIGHT;
    }

    // For each candidate, the share of all paths that go through it, but for its own weight.
    void sum_paths(Scratch& scratch) const {
        if (scratch.after.size() < size_t(nodes))
            scratch.after.resize(nodes), scratch.before.resize(nodes);
        Lanes *const before = scratch.before.data(), *const after = scratch.after.data();
        std::fill_n(before, nodes, 0), std::fill_n(after, nodes, 0);
        std::fill_n(scratch.through.begin(), candidates.size(), 0);
        after[Diagram::END] = 1;
        for (const Edge& edge : edges)
            after[edge.from] += scratch.weights[edge.candidate] * after[edge.to];
        before[nodes - 1] = 1 / (after[nodes - 1] + 1e-35f);
        for (auto edge = edges.rbegin(), end = edges.rend(); edge != end; ++edge) {
            const Lanes here = before[edge->from];
            before[edge->to] += here * scratch.weights[edge->candidate];
            scratch.through[edge->candidate] += here * after[edge->to];
        }
    }
};
