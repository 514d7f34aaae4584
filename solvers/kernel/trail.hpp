// The literals that are true so far, why each is, and what follows from them.
#pragma once

#include <cstring>

#include "formula.hpp"

class Trail {
public:
    // Why a literal is true: two literals that imply it, or a tag and a number.
    struct Reason { uint32_t first, second; };
    static constexpr uint32_t by_choice = ~0u, by_cap = ~1u, by_clause = ~2u;
    struct Assignment { Reason reason; uint32_t place, level; };

    // A learnt clause is its size, its rank and its literals, in `clauses`. The first two are watched.
    static constexpr uint32_t size_at = 0, rank_at = 1, literals_at = 2;
    struct Watch { uint32_t clause; Literal blocker; };

    const Formula& formula;
    std::vector<uint8_t> truth;           // By literal.
    std::vector<Assignment> assignments;  // By variable.
    std::vector<Literal> literals;        // In the order in which they became true.
    uint32_t length = 0;
    std::vector<uint32_t> level_starts;
    std::vector<uint32_t> clauses;
    std::vector<std::vector<Watch>> watches;  // By the literal that makes a watched one false.
    std::vector<Literal> conflict;            // Literals that are true, and can't all be.

    explicit Trail(const Formula& formula)
        : formula(formula), truth(2 * formula.variables()), assignments(formula.variables()),
          literals(formula.variables() + 1), watches(truth.size()), room(formula.limits) {}

    uint32_t level() const { return uint32_t(level_starts.size()); }
    uint32_t level_of(Literal literal) const { return assignments[variable(literal)].level; }
    bool is_false(Literal literal) const { return truth[negation(literal)]; }

    void assign(Literal literal, Reason reason) {
        truth[literal] = 1;
        assignments[variable(literal)] = {reason, length, level()};
        literals[length++] = literal;
    }

    void choose(Literal literal) {
        level_starts.push_back(length);
        saved_room.insert(saved_room.end(), room.begin(), room.end());
        assign(literal, {by_choice, 0});
    }

    void undo_to(uint32_t target) {
        if (target >= level()) return;
        const uint32_t start = level_starts[target];
        uint8_t* const is_true = truth.data();
        for (Literal literal : Span<Literal>{&literals[start], &literals[length]}) is_true[literal] = 0;
        propagated = length = start;
        std::copy_n(saved_room.begin() + target * room.size(), room.size(), room.begin());
        saved_room.resize(target * room.size());
        level_starts.resize(target);
    }

    uint32_t add_clause(const Literal* first, uint32_t size, uint32_t rank) {
        const uint32_t clause = uint32_t(clauses.size());
        clauses.insert(clauses.end(), {size, rank});
        clauses.insert(clauses.end(), first, first + size);
        watches[negation(first[0])].push_back({clause, first[1]});
        watches[negation(first[1])].push_back({clause, first[0]});
        return clause;
    }

    // Calls `visit` on the true literals that implied this one, for as long as it returns true.
    template <class Visit>
    bool all_causes(Literal literal, Visit visit) const {
        const Assignment& assignment = assignments[variable(literal)];
        const auto [first, second] = assignment.reason;
        if (first == by_cap) {
            for (Literal member : formula.members(second))
                if (truth[member] && assignments[variable(member)].place < assignment.place && !visit(member))
                    return false;
            return true;
        }
        if (first == by_clause) {
            const Literal* clause = &clauses[second + literals_at];
            for (Literal other : Span<Literal>{clause + 1, clause + clauses[second + size_at]})
                if (!visit(negation(other))) return false;
            return true;
        }
        return first != by_choice && visit(first) && visit(second);
    }

    // Returns false at a conflict.
    bool propagate() {
        while (propagated < length) {
            const Literal literal = literals[propagated++];
            if (!propagate_sums(literal) || !propagate_caps(literal) || !propagate_clauses(literal))
                return false;
        }
        return true;
    }

private:
    uint32_t propagated = 0;
    std::vector<int16_t> room;        // For each cap, how many more members may be true.
    std::vector<int16_t> saved_room;  // A copy for each level is cheaper than counting back.

    bool fail(std::initializer_list<Literal> causes) {
        conflict = causes;
        return false;
    }

    bool propagate_sums(Literal literal) {
        for (Literal next : formula.implied[literal]) {
            if (truth[next]) continue;
            if (is_false(next)) return fail({literal, negation(next)});
            assign(next, {literal, always});
        }
        for (const auto [a, b] : formula.one_of[literal]) {
            if ((truth[a] | truth[b]) >= (is_false(a) | is_false(b))) continue;
            if (is_false(a) && is_false(b)) return fail({literal, negation(a), negation(b)});
            const Literal forced = is_false(a) ? b : a;
            assign(forced, {literal, negation(a ^ b ^ forced)});
        }
        return true;
    }

    bool propagate_caps(Literal literal) {
        for (uint32_t cap : formula.caps[literal]) {
            if (--room[cap] > 0) continue;
            if (room[cap] < 0) {
                conflict.clear();
                for (Literal member : formula.members(cap))
                    if (truth[member] && assignments[variable(member)].place < propagated)
                        conflict.push_back(member);
                return false;
            }
            for (Literal member : formula.members(cap))
                if (!(truth[member] | is_false(member))) assign(negation(member), {by_cap, cap});
        }
        return true;
    }

    bool propagate_clauses(Literal literal) {
        std::vector<Watch>& list = watches[literal];
        Watch* kept = list.data();
        for (Watch *watch = kept, *const end = kept + list.size(); watch != end; watch++) {
            if (truth[watch->blocker]) {
                *kept++ = *watch;
                continue;
            }
            Literal* const clause = &clauses[watch->clause + literals_at];
            Literal* const clause_end = clause + clauses[watch->clause + size_at];
            const Literal other = clause[0] ^ clause[1] ^ negation(literal);
            if (truth[other]) {
                *kept++ = {watch->clause, other};
                continue;
            }
            clause[0] = other, clause[1] = negation(literal);
            Literal* next = clause + 2;
            while (next != clause_end && is_false(*next)) next++;
            if (next != clause_end) {
                std::swap(clause[1], *next);
                watches[negation(clause[1])].push_back({watch->clause, other});
            } else if (!is_false(other)) {
                *kept++ = {watch->clause, other};
                assign(other, {by_clause, watch->clause});
            } else {
                conflict.resize(clause_end - clause);
                std::transform(clause, clause_end, conflict.begin(), negation);
                list.erase(list.begin() + (kept - list.data()), list.begin() + (watch - list.data()));
                return false;
            }
        }
        list.resize(kept - list.data());
        return true;
    }
};
