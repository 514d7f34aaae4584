// The literals that are true so far, why each is, and what follows from them.
//
// Whether a constraint has anything to say is close to a coin toss, so branches on it would cost
// more than the work. Propagation therefore runs in batches, and filters them without branching:
// it writes every item, and moves on by 0 or 1.
#pragma once

#include "formula.hpp"

#ifndef TUNE
#define TUNE(name, value) (value)
#endif

class Trail {
public:
    // A true literal, with two literals that imply it, or with a tag and a number.
    struct Entry { Literal literal, cause; uint32_t detail; };
    static constexpr Literal by_choice = 0xffff, by_cap = 0xfffe, by_clause = 0xfffd;
    struct Stamp { uint16_t place, level; };

    // A clause is its size, its rank and its literals, of which the first two are watched.
    static constexpr uint32_t size_at = 0, rank_at = 1, literals_at = 2;
    struct Watch { uint32_t clause; Literal blocker; };

    // Not a plain char, which the compiler must assume to overlap everything else.
    enum Value : int8_t { no = -1, open = 0, yes = 1 };

    const Formula& formula;
    std::vector<Value> values;  // By literal.
    std::vector<Stamp> stamps;  // By variable.
    std::vector<Entry> entries;
    size_t length = 0;
    std::vector<size_t> level_starts;
    std::vector<uint16_t> clauses;
    std::vector<std::vector<Watch>> watches;  // By the literal that makes a watched one false.
    std::vector<Literal> conflict;            // Literals that are true, and can't all be.

    explicit Trail(const Formula& formula)
        : formula(formula), values(2 * formula.variables()), stamps(formula.variables()),
          entries(formula.variables() + 1), watches(values.size()), room(formula.limits),
          demand_batch(formula.demands.capacity()),
          batch(std::max(formula.caps.capacity(), entries.size())) {}

    size_t level() const { return level_starts.size(); }
    size_t level_of(Literal literal) const { return stamps[variable(literal)].level; }
    const Entry& entry_of(Literal literal) const { return entries[stamps[variable(literal)].place]; }

    void assign(Entry entry) {
        set(entry.literal, yes);
        entries[length] = entry;
        stamp(length++, level());
    }

    void choose(Literal literal) {
        level_starts.push_back(length);
        saved_room.insert(saved_room.end(), room.begin(), room.end());
        assign({literal, by_choice, 0});
    }

    void undo_to(size_t target) {
        if (target >= level()) return;
        const size_t start = level_starts[target];
        for (const Entry& entry : since(start)) std::memset(&values[entry.literal & ~1], open, 2);
        stamped = capped = watched = length = start;
        std::copy_n(saved_room.begin() + target * room.size(), room.size(), room.begin());
        saved_room.resize(target * room.size());
        level_starts.resize(target);
    }

    uint32_t add_clause(const Literal* first, size_t size, size_t rank) {
        const uint32_t clause = uint32_t(clauses.size());
        clauses.insert(clauses.end(), {uint16_t(size), uint16_t(rank)});
        clauses.insert(clauses.end(), first, first + size);
        watch(first[0], {clause, first[1]});
        watch(first[1], {clause, first[0]});
        return clause;
    }

    // Writes the true literals that implied this one, which must not be a choice.
    Literal* causes(const Entry& entry, Literal* out) const {
        if (entry.cause == by_cap) return counted(entry.detail, out);
        if (entry.cause == by_clause) {
            const Literal* const clause = &clauses[entry.detail + literals_at];
            return std::transform(clause + 1, clause + clauses[entry.detail + size_at], out, negation);
        }
        out[0] = entry.cause, out[1] = Literal(entry.detail);
        return out + 2;
    }

    // Returns false at a conflict.
    bool propagate() {
        bool sound = true;
        while (sound && stamped < length) sound = apply_sums() && apply_caps() && apply_clauses();
        if (sound) return true;
        for (; stamped < length; stamped++) stamp(stamped, level());
        trim_conflict();
        return false;
    }

private:
    size_t stamped = 0, capped = 0, watched = 0;  // How far each kind of constraint has got.
    std::vector<int16_t> room;                    // For each cap, how many more members may be true.
    std::vector<int16_t> saved_room;              // A copy for each level is cheaper than counting back.
    size_t conflict_size = 0;                     // So many of the conflict's literals are enough.
    std::vector<Formula::Demand> demand_batch;
    std::vector<uint16_t> batch;

    Span<Entry> since(size_t place) const { return {entries.data() + place, entries.data() + length}; }
    void set(Literal literal, Value value) { values[literal] = value, values[literal ^ 1] = Value(-value); }
    void stamp(size_t place, size_t level) { stamps[variable(entries[place].literal)] = {uint16_t(place), uint16_t(level)}; }

    void watch(Literal literal, const Watch& watch) {
        std::vector<Watch>& list = watches[negation(literal)];
        if (!list.capacity()) list.reserve(4);
        list.push_back(watch);
    }

    bool apply_sums() {
        Formula::Demand *const first = demand_batch.data(), *last = first, *unmet = first;
        for (size_t place = std::exchange(stamped, length), end = length, now = level(); place < end; place++) {
            stamp(place, now);
            last = formula.demands.append(entries[place].literal, last);
        }
        const Value* const value = values.data();
        for (const Formula::Demand* demand = first; demand != last; demand++) {
            const int state = value[demand->a] + value[demand->b];
            std::memmove(unmet, demand, sizeof *demand);
            unmet += state < 0;
        }
        size_t end = length;
        for (const auto [cause, a, b] : Span<Formula::Demand>{first, unmet}) {
            const Literal swap = (a ^ b) & -(value[a] == no), forced = a ^ swap, other = negation(b ^ swap);
            const Value before = value[forced];
            if (before == no) {
                length = end, conflict = {cause, other, negation(forced)}, conflict_size = 3;
                return false;
            }
            set(forced, yes);
            entries[end] = {forced, cause, other};
            end += before == open;
        }
        length = end;
        return true;
    }

    bool apply_caps() {
        uint16_t *const first = batch.data(), *last = first, *full = first;
        for (const Entry& entry : since(std::exchange(capped, length))) last = formula.caps.append(entry.literal, last);
        int16_t* const left = room.data();
        for (const uint16_t cap : Span<uint16_t>{first, last}) {
            *full = cap;
            full += --left[cap] == 0;
        }
        last = std::exchange(full, first);
        for (const uint16_t cap : Span<uint16_t>{first, last}) {
            *full = cap;
            full += (left[cap] | left[cap ^ 1]) != 0;  // With both caps full, no member is open.
        }
        for (const uint16_t cap : Span<uint16_t>{first, full})
            if (!close(cap)) return false;
        return true;
    }

    // A full cap makes its open members false. After that, it can't overflow.
    bool close(uint16_t cap) {
        const Value* const value = values.data();
        Entry* out = &entries[length];
        int held = 0;
        for (Literal member : formula.members(cap)) {
            const Literal literal = member ^ (cap & 1);
            *out = {negation(literal), by_cap, cap};
            out += value[literal] == open;
            held += value[literal] == yes;
        }
        if (held > formula.limits[cap]) {
            conflict.resize(held + 1), conflict_size = formula.limits[cap] + 1;
            counted(cap, conflict.data());
            conflict.pop_back();
            return false;
        }
        for (const Entry& entry : Span<Entry>{&entries[length], out}) set(entry.literal, yes);
        length = out - entries.data();
        return true;
    }

    Literal* counted(size_t cap, Literal* out) const {
        for (Literal member : formula.members(cap)) {
            *out = member ^ (cap & 1);
            out += values[*out] == yes;
        }
        return out;
    }

    bool apply_clauses() {
        uint16_t *const first = batch.data(), *last = first;
        for (const Entry& entry : since(std::exchange(watched, length))) {
            *last = entry.literal;
            last += !watches[entry.literal].empty();
        }
        for (Literal literal : Span<Literal>{first, last})
            if (!visit_watches(literal)) return false;
        return true;
    }

    bool visit_watches(Literal literal) {
        std::vector<Watch>& list = watches[literal];
        const Value* const value = values.data();
        Watch* kept = list.data();
        for (Watch *at = kept, *const end = kept + list.size(); at != end; at++) {
            if (value[at->blocker] == yes) {
                *kept++ = *at;
                continue;
            }
            Literal* const clause = &clauses[at->clause + literals_at];
            Literal* const clause_end = clause + clauses[at->clause + size_at];
            const Literal other = clause[0] ^ clause[1] ^ negation(literal);
            if (value[other] == yes) {
                *kept++ = {at->clause, other};
                continue;
            }
            clause[0] = other, clause[1] = negation(literal);
            Literal* next = clause + 2;
            while (next != clause_end && value[*next] == no) next++;
            if (next != clause_end) {
                std::swap(clause[1], *next);
                watch(clause[1], {at->clause, other});
            } else if (value[other] == open) {
                *kept++ = {at->clause, other};
                assign({other, by_clause, at->clause});
            } else {
                conflict.resize(conflict_size = clause_end - clause);
                std::transform(clause, clause_end, conflict.begin(), negation);
                list.erase(list.begin() + (kept - list.data()), list.begin() + (at - list.data()));
                return false;
            }
        }
        list.erase(list.begin() + (kept - list.data()), list.end());
        return true;
    }

    // A batch may overfill a cap by several. Its earliest members teach the most.
    void trim_conflict() {
        const auto earlier = [&](Literal a, Literal b) { return stamps[variable(a)].place < stamps[variable(b)].place; };
        std::nth_element(conflict.begin(), conflict.begin() + conflict_size, conflict.end(), earlier);
        conflict.resize(conflict_size);
    }
};
