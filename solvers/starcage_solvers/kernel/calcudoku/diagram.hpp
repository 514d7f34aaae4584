// A cage's fillings as a decision diagram: a path picks one digit for each open cell.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "calcudoku/cage.hpp"

class Diagram {
public:
    struct Edge {
        int candidate;  // MAX_SIZE times the cell's place in `cells`, plus the digit's bit.
        int next;
        bool operator<(const Edge& other) const {
            return std::tie(candidate, next) < std::tie(other.candidate, other.next);
        }
    };
    static constexpr int END = 0, NOWHERE = -1;

    std::vector<int> cells;
    // The edges of each node. They lead to earlier nodes only, and the last node is the start.
    std::vector<std::vector<Edge>> nodes{{}};
    bool is_whole = true;  // If not, it grew too large, and is of no use.

    // Just the first `count` rows of the table.
    Diagram(const Table& table, int count, const Slots& state) {
        std::vector<int> lanes;
        for (int lane = 0; lane < table.cell_lanes; ++lane)
            if (several(state[table.slots[lane]]))
                lanes.push_back(lane), cells.push_back(table.slots[lane]);
        UniqueNodes unique;
        add_rows({table.rows.begin(), table.rows.begin() + count}, lanes, 0, unique);
    }

    // Whatever has a goal's sum or product, even if it repeats a digit or misses a count.
    Diagram(const Cage& cage, const Slots& state) {
        Amount placed;
        for (int cell : cage.cells) {
            if (several(state[cell])) cells.push_back(cell);
            else placed.add(amount_of(lowest(state[cell])), 1);
        }
        Rests rests;
        for (const Goal& goal : *cage.goals) rests.emplace(goal.fold, goal.left_after(placed));
        UniqueNodes unique;
        Known known;
        add_rests(rests, state, 0, unique, known);
    }

    // Any digit of one cell.
    Diagram(int cell, const Slots& state) : cells{cell} {
        auto& edges = nodes.emplace_back();
        for (Digits digits = state[cell]; digits; digits &= digits - 1)
            edges.push_back({lowest_bit(digits), END});
    }

private:
    static constexpr size_t MOST_RESTS = 1000;

    using UniqueNodes = std::map<std::vector<Edge>, int>;
    using Rests = std::set<std::pair<Fold, int64_t>>;  // What the later cells may come to.
    using Known = std::map<std::pair<size_t, Rests>, int>;

    int add_node(const std::vector<Edge>& edges, UniqueNodes& unique) {
        if (edges.empty()) return NOWHERE;
        const auto [entry, is_new] = unique.emplace(edges, int(nodes.size()));
        if (is_new) nodes.push_back(edges);
        return entry->second;
    }

    int add_rows(const std::vector<Row>& rows, const std::vector<int>& lanes, size_t place,
                 UniqueNodes& unique) {
        if (place == cells.size()) return END;
        std::array<std::vector<Row>, MAX_SIZE> with_digit;
        for (const Row& row : rows) with_digit[lowest_bit(row[lanes[place]])].push_back(row);
        std::vector<Edge> edges;
        for (int bit = 0; bit < MAX_SIZE; ++bit)
            if (!with_digit[bit].empty())
                edges.push_back({int(place) * MAX_SIZE + bit,
                                 add_rows(with_digit[bit], lanes, place + 1, unique)});
        return add_node(edges, unique);
    }

    int add_rests(const Rests& rests, const Slots& state, size_t place, UniqueNodes& unique,
                  Known& known) {
        if (rests.empty()) return NOWHERE;
        if (place == cells.size()) {
            const auto is_met = [](auto rest) {
                return rest.second == (rest.first == Fold::product);
            };
            return std::any_of(rests.begin(), rests.end(), is_met) ? END : NOWHERE;
        }
        if (!(is_whole = known.size() < MOST_RESTS)) return NOWHERE;
        const auto [entry, is_new] = known.emplace(std::pair(place, rests), NOWHERE);
        if (!is_new) return entry->second;
        std::vector<Edge> edges;
        for (Digits digits = state[cells[place]]; digits; digits &= digits - 1) {
            const int digit = lowest(digits);
            Rests after;
            for (const auto& [fold, left] : rests) {
                if (fold == Fold::nothing) after.emplace(fold, 0);
                if (fold == Fold::sum && left >= digit) after.emplace(fold, left - digit);
                if (fold == Fold::product && left % digit == 0) after.emplace(fold, left / digit);
            }
            if (const int next = add_rests(after, state, place + 1, unique, known); next != NOWHERE)
                edges.push_back({int(place) * MAX_SIZE + digit - 1, next});
        }
        return entry->second = add_node(edges, unique);
    }
};
