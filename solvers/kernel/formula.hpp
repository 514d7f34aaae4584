// A formula of counting constraints over Boolean variables, indexed for propagation.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

// Variable v has the literals 2v (it is true) and 2v + 1 (it is false).
using Literal = uint32_t;
constexpr Literal always = 0;
inline Literal negation(Literal literal) { return literal ^ 1; }
inline uint32_t variable(Literal literal) { return literal >> 1; }

template <class Item>
struct Span {
    const Item *first, *last;
    const Item* begin() const { return first; }
    const Item* end() const { return last; }
};

// A list for each literal, all in one array.
template <class Item>
class Index {
    std::vector<uint32_t> starts;
    std::vector<Item> items;

public:
    // `entries(add)` calls add(literal, item) for every entry. It runs twice: to count, and to fill.
    template <class Entries>
    void build(size_t literals, Entries entries) {
        starts.assign(literals + 2, 0);
        entries([&](Literal literal, Item) { starts[literal + 2]++; });
        for (size_t i = 2; i < starts.size(); i++) starts[i] += starts[i - 1];
        items.resize(starts.back());
        entries([&](Literal literal, Item item) { items[starts[literal + 1]++] = item; });
    }
    Span<Item> operator[](Literal literal) const {
        return {items.data() + starts[literal], items.data() + starts[literal + 1]};
    }
};

struct Formula {
    struct Sum { Literal total, a, b; };  // total = a + b
    struct Either { Literal a, b; };

    std::vector<Literal> guesses{always};  // For each variable, the literal to try first.
    std::vector<Literal> facts{always};
    std::vector<Sum> sums;
    // Cap c allows at most limits[c] true literals among its members.
    std::vector<int16_t> limits;
    std::vector<uint32_t> cap_starts{0};
    std::vector<Literal> cap_members;

    // What follows when a literal becomes true.
    Index<Literal> implied;
    Index<Either> one_of;
    Index<uint32_t> caps;

    size_t variables() const { return guesses.size(); }

    Literal new_variable(bool guess) {
        const Literal literal = Literal(2 * variables());
        guesses.push_back(guess ? literal : negation(literal));
        return literal;
    }

    void add_exactly(const std::vector<Literal>& literals, int count) {
        add_cap(literals, 0, count);
        add_cap(literals, 1, int(literals.size()) - count);
    }

    Span<Literal> members(uint32_t cap) const {
        return {cap_members.data() + cap_starts[cap], cap_members.data() + cap_starts[cap + 1]};
    }

    // Call this once, after the last constraint.
    void index() {
        implied.build(2 * variables(), [&](auto add) {
            for (const auto [total, a, b] : sums) {
                add(a, total), add(a, negation(b)), add(negation(total), negation(a));
                add(b, total), add(b, negation(a)), add(negation(total), negation(b));
            }
        });
        one_of.build(2 * variables(), [&](auto add) {
            for (const auto [total, a, b] : sums) {
                add(total, Either{a, b});
                add(negation(a), Either{negation(total), b});
                add(negation(b), Either{negation(total), a});
            }
        });
        caps.build(2 * variables(), [&](auto add) {
            for (uint32_t cap = 0; cap < limits.size(); cap++)
                for (Literal member : members(cap)) add(member, cap);
        });
    }

private:
    void add_cap(const std::vector<Literal>& literals, Literal flip, int limit) {
        if (limit < 0) {
            facts.push_back(negation(always));
        } else if (limit == 0) {
            for (Literal literal : literals) facts.push_back(negation(literal ^ flip));
        } else if (limit < int(literals.size())) {
            for (Literal literal : literals) cap_members.push_back(literal ^ flip);
            cap_starts.push_back(uint32_t(cap_members.size()));
            limits.push_back(int16_t(limit));
        }
    }
};
