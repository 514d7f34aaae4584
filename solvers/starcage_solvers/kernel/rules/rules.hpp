// General rules as Python hands them over, and how each joins a formula.
#pragma once

#include <array>

#include "common/require.hpp"
#include "common/search.hpp"
#include "rules/bands.hpp"
#include "rules/table.hpp"
#include "rules/unrolling.hpp"
#include "sat/formula.hpp"

using Rows = std::vector<std::vector<int>>;
using Moves = std::vector<std::array<uint32_t, 3>>;  // Of one cell: a state, a value, the next.

// See `KernelRules` in engines/kernel_rules.py. Values go by their ranks.
using Rules = std::tuple<
    std::vector<Places>, std::vector<std::tuple<Places, std::vector<int64_t>, std::vector<Goal>>>,
    std::vector<std::pair<Places, Rows>>, std::vector<std::pair<Places, std::vector<Moves>>>>;

class RuleAdder {
public:
    RuleAdder(Formula& formula, const Rules& rules, const Strategy& strategy)
        : formula(formula), values(formula.values) {
        const auto& [differents, sums, tables, automata] = rules;
        if (differents.size() + sums.size() + tables.size() + automata.size() == 0) return;
        if (!strategy.uses("diagrams")) effort_left = 0;
        formula.stating = "rule";
        differents_of.resize(formula.cells), seen_in.resize(formula.cells);
        for (const Places& cells : differents) add_different(checked(cells));
        std::vector<Sums> stated;
        for (const auto& [cells, factors, goals] : sums)
            add_sums(stated.emplace_back(Sums{checked(cells), factors, goals}));
        formula.stating = "cut";
        if (strategy.uses("cuts"))
            for (const Sums& implied : Bands(formula.cells, houses, stated).implied)
                add_sums(implied);
        formula.stating = "rule";
        for (const auto& [cells, rows] : tables) add_table(checked(cells), rows);
        for (const auto& [cells, moves] : automata) add_automaton(checked(cells), moves);
    }

private:
    int64_t effort_left = 5'000'000;  // For unrolling, which can't be interrupted.

    Formula& formula;
    const int values;
    std::vector<std::vector<size_t>> differents_of;  // By cell.
    std::vector<uint64_t> parts;                     // For each of those, 0 but within `groups_in`.
    std::vector<const Places*> houses, seen_in;
    std::vector<Literal> literals;

    const Places& checked(const Places& cells) {
        require(!cells.empty(), "a rule has no cells");
        for (int cell : cells) {
            require(size_t(cell) < formula.cells, "there is no such cell");
            require(std::exchange(seen_in[cell], &cells) != &cells, "a rule has a cell twice");
        }
        return cells;
    }

    void add_different(const Places& cells) {
        if (int(cells.size()) > values) return formula.facts.push_back(never);
        const Groups known = groups_in(cells);
        if (known.size() == 1 && popcount(known[0]) == int(cells.size())) return;
        if (int(cells.size()) == values) houses.push_back(&cells);
        for (int cell : cells) differents_of[cell].push_back(parts.size());
        parts.push_back(0);
        for (int value = 0; value < values; value++) {
            literals.clear();
            for (int cell : cells) literals.push_back(formula.literal(cell, value));
            formula.add_between(literals, int(cells.size()) == values, 1);
        }
    }

    void add_sums(const Sums& sums) {
        require(sums.factors.size() == sums.cells.size(), "a cell has no factor");
        for (const Goal& goal : sums.goals)
            for (const auto& sum : goal)
                require(int(std::get<0>(sum).size()) == values, "a value has no weight");
        if (sums.cells.empty()) return formula.facts.push_back(never);  // See `Bands`.
        if (add_as_count(sums)) return;
        const Groups groups = groups_in(sums.cells);
        if (add_as_diagram(sums, groups) || (groups.size() && add_as_diagram(sums, {}))) return;
        formula.add(std::make_shared<Bounds>(sums));
    }

    // A sum of marks, some of them with a minus sign.
    bool add_as_count(const Sums& sums) {
        if (values != 2 || sums.goals.size() != 1 || sums.goals[0].size() != 1) return false;
        auto [weights, low, high] = sums.goals[0][0];
        literals.clear();
        for (size_t i = 0; i < sums.cells.size(); i++) {
            const int64_t off = sums.factors[i] * weights[0], on = sums.factors[i] * weights[1];
            if (std::abs(on - off) != 1) return false;
            literals.push_back(formula.literal(sums.cells[i], on > off));
            low -= std::min(off, on), high -= std::min(off, on);
        }
        formula.add_between(literals, low, high);
        return true;
    }

    bool add_as_diagram(const Sums& sums, const Groups& groups) {
        if (effort_left <= 0) return false;
        const auto [layers, effort] = diagram_of(sums, groups, values);
        effort_left -= effort;
        if (layers) formula.add(std::make_shared<Diagram>(sums.cells, layers));
        return bool(layers);
    }

    // The largest sets of these cells that another rule makes differ.
    Groups groups_in(const Places& cells) {
        if (cells.size() > 64) return {};
        for (size_t i = 0; i < cells.size(); i++)
            for (size_t different : differents_of[cells[i]]) parts[different] |= uint64_t(1) << i;
        Groups groups;
        for (int cell : cells)
            for (size_t different : differents_of[cell]) {
                const uint64_t part = std::exchange(parts[different], 0);
                const auto holds_it = [&](uint64_t group) { return !(part & ~group); };
                const auto is_in_it = [&](uint64_t group) { return !(group & ~part); };
                if (!(part & (part - 1)) || std::any_of(groups.begin(), groups.end(), holds_it))
                    continue;
                groups.erase(std::remove_if(groups.begin(), groups.end(), is_in_it), groups.end());
                if (groups.size() < cells.size() * 2) groups.push_back(part);
            }
        std::sort(groups.begin(), groups.end());
        return groups;
    }

    void add_table(const Places& cells, const Rows& rows) {
        if (rows.empty()) return formula.facts.push_back(never);
        for (const auto& row : rows) {
            require(row.size() == cells.size(), "a row's length is out of range");
            for (int value : row) require(value >= 0 && value < values, "there is no such value");
        }
        formula.add(std::make_shared<Table>(cells, values, rows));
    }

    // Each layer numbers its own states from 0. The first has one, and all of the last accept.
    void add_automaton(const Places& cells, const std::vector<Moves>& moves) {
        require(moves.size() == cells.size(), "a cell has no moves");
        Layers layers;
        layers.nodes = layers.first_nodes = 1;
        for (const Moves& layer : moves) {
            const uint32_t from = layers.before_last_nodes, to = layers.nodes;
            for (const auto [state, value, next] : layer) {
                require(state < to - from && value < uint32_t(values) && next < layer.size(),
                        "a move is out of range");
                layers.edges.push_back({from + state, to + next, value});
                layers.nodes = std::max(layers.nodes, to + next + 1);
            }
            layers.starts.push_back(uint32_t(layers.edges.size()));
            layers.before_last_nodes = to;
        }
        layers.index(values);
        formula.add(std::make_shared<Diagram>(cells, std::make_shared<Layers>(std::move(layers))));
    }
};

// Nothing but general rules, on cells that each take one of so many values.
inline Formula formula_of(int cells, int values, const Rules& rules, const Strategy& strategy) {
    require(cells >= 1 && values >= 1 && values <= 32, "the cells or values are out of range");
    Formula formula(cells, values);
    std::vector<Literal> choice(values);
    formula.stating = "cell";
    for (int cell = 0; cell < cells && values != 2; cell++) {
        for (int value = 0; value < values; value++) choice[value] = formula.literal(cell, value);
        formula.add_between(choice, 1, 1);
    }
    RuleAdder(formula, rules, strategy);
    formula.index();
    return formula;
}
