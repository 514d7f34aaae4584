// A formula of counting constraints and general rules, indexed for propagation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include "sat/propagator.hpp"

// Variable v has the literals 2v (it is true) and 2v + 1 (it is false).
using Literal = uint16_t;
constexpr Literal always = 0, never = 1;
inline Literal negation(Literal literal) { return literal ^ 1; }
inline size_t variable(Literal literal) { return literal >> 1; }

template <class Item>
struct Span {
    const Item *first, *last;
    const Item* begin() const { return first; }
    const Item* end() const { return last; }
};

// A short list for each literal, all in one array.
template <class Item>
class Index {
    static constexpr size_t burst = 8;
    std::vector<uint32_t> starts{0};
    size_t size = burst;
    std::shared_ptr<Item[]> items{new Item[burst]};  // Copies of an index share these.

    // Copying more than is needed spares a branch on the length, which no processor can predict.
    static Item* copy(size_t literal, const uint32_t* starts, const Item* items, Item* out) {
        const size_t first = starts[literal], count = starts[literal + 1] - first;
        std::memcpy(out, items + first, burst * sizeof(Item));
        if (count > burst) std::copy_n(items + first, count, out);
        return out + count;
    }

public:
    // `entries(add)` calls add(literal, item) for each new item. It runs twice: to count, to fill.
    template <class Entries>
    void extend(size_t literals, Entries entries) {
        std::vector<uint32_t> ends(literals + 1);
        entries([counts = ends.data() + 1](size_t literal, const Item&) { counts[literal]++; });
        size += std::accumulate(ends.begin(), ends.end(), 0u);
        std::shared_ptr<Item[]> longer(new Item[size]);
        starts.resize(literals + 1, starts.back());
        Item* out = longer.get();
        for (size_t literal = 0; literal < literals; literal++) {
            out = copy(literal, starts.data(), items.get(), out);
            out += std::exchange(ends[literal + 1], uint32_t(out - longer.get()));
        }
        entries([next = ends.data() + 1, all = longer.get()](size_t literal, const Item& item) {
            all[next[literal]++] = item;
        });
        starts = std::move(ends), items = std::move(longer);
    }

    // Room for what `gather` writes for any set of literals.
    size_t capacity() const { return size; }

    // Writes the lists of these entries' literals.
    template <class Entry>
    Item* gather(Span<Entry> entries, Item* out) const {
        const uint32_t* const start = starts.data();
        const Item* const all = items.get();
        for (const Entry& entry : entries) out = copy(entry.literal, start, all, out);
        return out;
    }
};

struct Formula {
    struct Sum {
        Literal total, a, b;
    };  // total = a + b
    struct alignas(8) Demand {  // The cause makes either one true.
        Literal either[2], cause;
        Demand() {}  // Clearing arrays of these would be a tenth of the work on a small board.
        Demand(Literal cause, Literal a, Literal b) : either{a, b}, cause(cause) {}
    };

    // What a variable says that is no cell's own: so many cells of a rectangle are 1, or more.
    struct Area {
        uint8_t row, column, height, width, least;
        uint8_t gaps;  // Of a 2x2 block: a bit for each cell that is left out.
    };

    struct Loss {  // The value that a literal takes from a cell, if any.
        int cell;
        Domain value;
    };

    // The cells have the first variables: one for each value, or one in all if there are two.
    static constexpr size_t most_variables = 32'000;
    size_t cells;
    int values;
    size_t variables;
    std::vector<Area> areas;  // Of the later variables, on a board that is this wide.
    int width = 0;
    std::vector<Literal> facts{always};
    std::vector<Sum> sums;                             // These three hold what is not indexed yet.
    std::vector<std::pair<Literal, Literal>> clashes;  // Not both.
    std::vector<std::array<Literal, 3>> triples;       // At least one.
    // "So many of these" is two caps: cap 2i limits the true members, and cap 2i + 1 the false.
    std::vector<int16_t> limits;
    std::vector<uint32_t> cap_starts{0};
    std::vector<Literal> cap_members;
    std::vector<std::shared_ptr<const Propagator>> propagators;
    // For a trace: the `Reason` of what is now being added, of each two caps, and of each rule.
    const char* stating = "rule";
    std::vector<const char*> cap_reasons, propagator_reasons;

    // What to look at when a literal becomes true.
    Index<Demand> demands;
    Index<uint16_t> caps;
    size_t indexed_caps = 0;
    std::vector<std::vector<uint32_t>> propagators_of;  // By cell.
    std::vector<Loss> losses;                           // By literal.

    Formula(size_t cells, int values)
        : cells(cells), values(values), variables(1 + cells * (values == 2 ? 1 : values)) {
        if (variables > most_variables) throw std::overflow_error("there are too many variables");
    }

    static Literal mark(size_t cell) { return Literal(2 * (cell + 1)); }
    // That the cell has the value of this rank.
    Literal literal(size_t cell, int value) const {
        return values == 2 ? mark(cell) ^ !value : mark(cell * values + value);
    }

    Literal new_variable(const Area& area) {
        areas.push_back(area);
        return Literal(2 * variables++);
    }

    // At least one of these is true.
    void add_clause(Literal a, Literal b, Literal c = never) {
        std::array<Literal, 3> clause{a, b, c};
        std::sort(clause.rbegin(), clause.rend());  // The constants go last.
        if (clause[2] == always) return;
        if (clause[1] == never) facts.push_back(clause[0]);
        else if (clause[2] == never) clashes.emplace_back(negation(clause[0]), negation(clause[1]));
        else triples.push_back(clause);
    }

    // At least `low` and at most `high` of these are true.
    void add_between(const std::vector<Literal>& literals, int64_t low, int64_t high) {
        const int64_t count = literals.size();
        const int64_t most_true = std::min(high, count);
        const int64_t most_false = count - std::max<int64_t>(low, 0);
        if (most_true < 0 || most_false < 0 || low > high) {
            facts.push_back(never);
        } else if (most_true == 0 || most_false == 0) {
            for (Literal literal : literals) facts.push_back(literal ^ (most_true == 0));
        } else if (count == 2 && most_true == 1 && most_false == 2) {
            clashes.emplace_back(literals[0], literals[1]);
        } else if (most_true < count || most_false < count) {
            if (limits.size() > UINT16_MAX) throw std::overflow_error("there are too many caps");
            cap_members.insert(cap_members.end(), literals.begin(), literals.end());
            cap_starts.push_back(uint32_t(cap_members.size()));
            limits.insert(limits.end(), {int16_t(most_true), int16_t(most_false)});
            cap_reasons.push_back(stating);
        }
    }

    void add(std::shared_ptr<const Propagator> propagator) {
        propagators_of.resize(cells);
        for (int cell : propagator->cells) propagators_of[cell].push_back(propagators.size());
        propagators.push_back(std::move(propagator)), propagator_reasons.push_back(stating);
    }

    // An odd cap counts the negations of these.
    Span<Literal> members(size_t cap) const {
        return {cap_members.data() + cap_starts[cap / 2],
                cap_members.data() + cap_starts[cap / 2 + 1]};
    }

    // Indexes the constraints that were added since the last call.
    void index() {
        demands.extend(2 * variables, [&](auto add) {
            for (const auto [total, a, b] : sums) {
                const Literal empty = negation(total), not_a = negation(a), not_b = negation(b);
                add(total, Demand{total, a, b});
                add(empty, Demand{empty, not_a, never}), add(empty, Demand{empty, not_b, never});
                add(not_a, Demand{not_a, empty, b}), add(not_b, Demand{not_b, empty, a});
                add(a, Demand{a, total, never}), add(a, Demand{a, not_b, never});
                add(b, Demand{b, total, never}), add(b, Demand{b, not_a, never});
            }
            for (const auto [a, b, c] : triples)
                for (const Demand& demand :
                     {Demand{negation(a), b, c}, {negation(b), a, c}, {negation(c), a, b}})
                    add(demand.cause, demand);
            for (const auto [a, b] : clashes)
                add(a, Demand{a, negation(b), never}), add(b, Demand{b, negation(a), never});
        });
        caps.extend(2 * variables, [&](auto add) {
            for (size_t cap = indexed_caps; cap < limits.size(); cap += 2)
                for (Literal member : members(cap))
                    add(member, uint16_t(cap)), add(negation(member), uint16_t(cap + 1));
        });
        if (!propagators.empty()) {
            losses.resize(2 * variables);
            for (int cell = 0; cell < int(cells); cell++)
                for (int value = 0; value < values; value++)
                    losses[negation(literal(cell, value))] = {cell, Domain(1) << value};
        }
        sums.clear(), clashes.clear(), triples.clear(), indexed_caps = limits.size();
    }
};
