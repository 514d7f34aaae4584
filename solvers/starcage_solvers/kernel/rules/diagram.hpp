// The cells take a path through a decision diagram, which has a layer of edges for each of them.
#pragma once

#include <algorithm>

#include "sat/propagator.hpp"

struct Edge {
    uint32_t from, to, value;
};

// Nodes are numbered layer by layer. A path may start at any of the first, and end at any of the
// last. Every edge lies on a path.
struct Layers {
    std::vector<Edge> edges;
    std::vector<uint32_t> starts{0};  // Of each layer's edges, and then their end.
    uint32_t first_nodes = 0, before_last_nodes = 0, nodes = 0;
};

class Diagram : public Propagator {
public:
    Diagram(std::vector<int> cells, Layers layers)
        : Propagator(std::move(cells)), layers(std::move(layers)) {}

    bool narrow(Domain* domains, Scratch& scratch) const override {
        const auto [reached, ending] = find_endings(domains, scratch);
        for (size_t cell = 0; cell < cells.size(); cell++) {
            Domain kept = 0;
            for (const Edge *edge = begin(cell), *end = begin(cell + 1); edge != end; edge++) {
                const uint8_t is_on_path =
                    reached[edge->from] & ending[edge->to] & domains[cell] >> edge->value;
                reached[edge->to] |= is_on_path;
                kept |= Domain(is_on_path) << edge->value;
            }
            if (!(domains[cell] = kept)) return false;
        }
        return true;
    }

    // Blames just the values that would lead to a node from which the end is in reach
    // (Gange, Stuckey and Szymanek, 2011).
    void explain(const Domain* failing, Domain* wide, Scratch& scratch) const override {
        const auto [reached, ending] = find_endings(failing, scratch);
        for (size_t cell = 0; cell < cells.size(); cell++) {
            const Edge *const first = begin(cell), *const end = begin(cell + 1);
            Domain allowed = wide[cell];
            for (const Edge* edge = first; edge != end; edge++)
                allowed &= ~(Domain(reached[edge->from] & ending[edge->to]) << edge->value);
            for (const Edge* edge = first; edge != end; edge++)
                reached[edge->to] |= reached[edge->from] & allowed >> edge->value;
            wide[cell] = allowed;
        }
    }

private:
    const Layers layers;

    const Edge* begin(size_t layer) const { return layers.edges.data() + layers.starts[layer]; }

    // For each node, 1 or 0: whether it is a first one, and whether a path goes on to the end.
    std::pair<uint8_t*, uint8_t*> find_endings(const Domain* domains, Scratch& scratch) const {
        scratch.assign(layers.nodes / 4 + 1, 0);
        uint8_t *const reached = reinterpret_cast<uint8_t*>(scratch.data()), *const ending =
                                                                                 reached +
                                                                                 layers.nodes;
        std::fill_n(reached, layers.first_nodes, 1);
        std::fill(ending + layers.before_last_nodes, ending + layers.nodes, 1);
        for (size_t cell = cells.size(); cell--;) {
            const Domain domain = domains[cell];
            for (const Edge *edge = begin(cell), *end = begin(cell + 1); edge != end; edge++)
                ending[edge->from] |= ending[edge->to] & domain >> edge->value;
        }
        return {reached, ending};
    }
};
