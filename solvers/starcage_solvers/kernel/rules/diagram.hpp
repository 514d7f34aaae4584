// The cells take a path through a decision diagram, which has a layer of edges for each of them.
#pragma once

#include <algorithm>
#include <memory>

#include "common/bits.hpp"
#include "sat/propagator.hpp"

struct Edge {
    uint32_t from, to, value;
};

// Nodes are numbered layer by layer. A path may start at any of the first, and end at any of the
// last. Every edge lies on a path, and no node has two for one value.
struct Layers {
    std::vector<Edge> edges;
    std::vector<uint32_t> starts{0};  // Of each layer's edges, and then their end.
    uint32_t first_nodes = 0, before_last_nodes = 0, nodes = 0;

    // The same edges by their nodes: the values of each, and where those lead.
    std::vector<Domain> values_at;
    std::vector<uint32_t> next;
    int values = 0;

    void index(int value_count) {
        values = value_count;
        values_at.resize(before_last_nodes), next.resize(before_last_nodes * values);
        for (const auto [from, to, value] : edges)
            values_at[from] |= Domain(1) << value, next[from * values + value] = to;
    }
};

class Diagram : public Propagator {
public:
    Diagram(std::vector<int> cells, std::shared_ptr<const Layers> layers)
        : Propagator(std::move(cells)), shared(std::move(layers)), layers(*shared) {}

    bool narrow(Domain* domains, Scratch& scratch) const override {
        const size_t count = cells.size();
        scratch.assign((count * sizeof(Domain) + layers.nodes) / 8 + 1, 0);
        Domain* const kept = reinterpret_cast<Domain*>(scratch.data());
        const Walk walk{layers, domains, kept, reinterpret_cast<uint8_t*>(kept + count), count - 1};
        for (uint32_t node = 0; node < layers.first_nodes; node++) walk.goes_on(node, 0);
        std::copy_n(kept, count, domains);
        return kept[0];
    }

    // Blames just the values that would lead to a node from which the end is in reach
    // (Gange, Stuckey and Szymanek, 2011).
    void explain(const Domain* failing, Domain* wide, Scratch& scratch) const override {
        scratch.assign(layers.nodes / 4 + 1, 0);
        uint8_t* const reached = reinterpret_cast<uint8_t*>(scratch.data());
        uint8_t* const ending = reached + layers.nodes;
        std::fill_n(reached, layers.first_nodes, 1);
        std::fill(ending + layers.before_last_nodes, ending + layers.nodes, 1);
        for (size_t cell = cells.size(); --cell;) {
            const Domain domain = failing[cell];
            for (const Edge *edge = begin(cell), *end = begin(cell + 1); edge != end; edge++)
                ending[edge->from] |= ending[edge->to] & domain >> edge->value;
        }
        for (size_t cell = 0; cell < cells.size(); cell++) {
            const Edge *const first = begin(cell), *const end = begin(cell + 1);
            Domain allowed = wide[cell];
            if (allowed != failing[cell])
                for (const Edge* edge = first; edge != end; edge++)
                    allowed &= ~(Domain(reached[edge->from] & ending[edge->to]) << edge->value);
            if (cell + 1 < cells.size())
                for (const Edge* edge = first; edge != end; edge++)
                    reached[edge->to] |= reached[edge->from] & allowed >> edge->value;
            wide[cell] = allowed;
        }
    }

private:
    // Depth first, which never sees the many nodes that narrow domains leave out of reach.
    struct Walk {
        const Layers& layers;
        const Domain* domains;
        Domain* kept;
        uint8_t* outcomes;  // By node: 0 if it is not yet seen, 1 at a dead end, else 2.
        size_t last;

        bool goes_on(uint32_t node, size_t cell) const {
            Domain live = layers.values_at[node] & domains[cell];
            if (cell < last)
                for (Domain left = live; left; left &= left - 1) {
                    const uint32_t to = layers.next[node * layers.values + lowest_bit(left)];
                    if (!outcomes[to]) outcomes[to] = 1 + goes_on(to, cell + 1);
                    if (outcomes[to] == 1) live ^= left & (~left + 1);
                }
            kept[cell] |= live;
            return live;
        }
    };

    const std::shared_ptr<const Layers> shared;
    const Layers& layers;

    const Edge* begin(size_t layer) const { return layers.edges.data() + layers.starts[layer]; }
};
