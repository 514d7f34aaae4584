// The literals that are true so far, why each is, and what follows from them.
//
// Whether a constraint has anything to say is close to a coin toss, so branches on it would cost
// more than the work. Propagation therefore runs in batches, and filters them without branching:
// it writes every item, and moves on by 0 or 1.
#pragma once

#include "common/bits.hpp"
#include "sat/domains.hpp"

class Trail {
public:
    // A true literal, with two literals that imply it, or with a tag and a number.
    struct Entry {
        Literal literal, cause;
        uint32_t detail;
    };
    static constexpr Literal by_choice = 0xffff, by_cap = 0xfffe, by_clause = 0xfffd,
                             by_rule = 0xfffc;
    struct Stamp {
        uint16_t place, level;
    };

    // A clause is its size, whether it must last, and its literals. The first two are watched.
    static constexpr uint32_t size_at = 0, lasting_at = 1, literals_at = 2;
    struct Watch {
        uint32_t clause;
        Literal blocker;
    };

    // Two values add up to 8 or more just when one is `no` and the other is not `yes`.
    enum Value : uint8_t { yes = 0, open = 3, no = 6 };

    const Formula& formula;
    std::vector<Value> values;  // By literal.
    std::vector<Stamp> stamps;  // By variable.
    std::vector<Entry> entries;
    size_t length = 0;
    std::vector<size_t> level_starts;
    std::vector<uint16_t> clauses;
    std::vector<Literal> conflict;  // Literals that are true, and can't all be.
    Entry objector{};               // Its `cause` and `detail` tell which constraint says so.

    explicit Trail(const Formula& formula)
        : formula(formula),
          values(2 * formula.variables, open),
          stamps(formula.variables),
          entries(formula.variables + 1),
          room(formula.limits),
          list_of(values.size()),
          demand_batch(formula.demands.capacity()),
          batch(std::max(formula.caps.capacity(), entries.size())),
          domains(formula) {
        level_starts.reserve(32), saved_room.reserve(16 * room.size()), watches.reserve(64),
            clauses.reserve(256);
    }

    size_t level() const { return level_starts.size(); }
    Literal choice(size_t level) const { return entries[level_starts[level - 1]].literal; }
    size_t level_of(Literal literal) const { return stamps[variable(literal)].level; }
    const Entry& entry_of(Literal literal) const {
        return entries[stamps[variable(literal)].place];
    }

    void assign(Entry entry) {
        set(values.data(), entry.literal);
        entries[length] = entry;
        stamp(length++, level());
    }

    void choose(Literal literal) {
        level_starts.push_back(length);
        saved_room.insert(saved_room.end(), room.begin(), room.end());
        if (domains.is_used()) domains.save();
        assign({literal, by_choice, 0});
    }

    void undo_to(size_t target) {
        if (target >= level()) return;
        const size_t start = level_starts[target];
        Value* const value = values.data();
        for (const Entry& entry : since(start))
            std::memset(value + (entry.literal & ~size_t(1)), open, 2);
        stamped = capped = watched = woken = length = start;
        if (domains.is_used()) domains.restore(target);
        std::copy_n(saved_room.begin() + target * room.size(), room.size(), room.begin());
        saved_room.resize(target * room.size());
        level_starts.resize(target);
    }

    static void write_clause(std::vector<uint16_t>& list, const Literal* first, size_t size,
                             bool lasting) {
        list.insert(list.end(), {uint16_t(size), uint16_t(lasting)});
        list.insert(list.end(), first, first + size);
    }

    uint32_t add_clause(const Literal* first, size_t size, bool lasting) {
        const uint32_t clause = uint32_t(clauses.size());
        write_clause(clauses, first, size, lasting);
        watch(first[0], {clause, first[1]});
        watch(first[1], {clause, first[0]});
        return clause;
    }

    // Drops the longest three tenths of the clauses, but for those that must last or are reasons.
    void forget_clauses() {
        const std::vector<uint16_t> old = std::exchange(clauses, {});
        std::vector<uint32_t> order, moved(old.size());  // `moved` first marks the reasons.
        for (uint32_t at = 0; at < old.size(); at += literals_at + old[at]) order.push_back(at);
        std::sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
            return std::pair(old[a + size_at], b) < std::pair(old[b + size_at], a);
        });
        for (auto& list : watches) list.clear();
        for (const Entry& entry : since(0))
            if (entry.cause == by_clause) moved[entry.detail] = 1;
        for (size_t i = 0; i < order.size(); i++) {
            const uint16_t* const clause = &old[order[i]];
            if (10 * i < 7 * order.size() || clause[lasting_at] || moved[order[i]])
                moved[order[i]] =
                    add_clause(clause + literals_at, clause[size_at], clause[lasting_at]);
        }
        for (size_t place = 0; place < length; place++)
            if (entries[place].cause == by_clause)
                entries[place].detail = moved[entries[place].detail];
    }

    // Writes the true literals that implied this one, which must not be a choice.
    Literal* causes(const Entry& entry, Literal* out) const {
        if (entry.cause == by_cap) return counted(entry.detail, out);
        if (entry.cause == by_rule) return blamed(entry.detail, &entry, out);
        if (entry.cause == by_clause) {
            const Literal* const clause = &clauses[entry.detail + literals_at];
            return std::transform(clause + 1, clause + clauses[entry.detail + size_at], out,
                                  negation);
        }
        out[0] = entry.cause, out[1] = Literal(entry.detail);
        return out + 2;
    }

    // Returns false at a conflict.
    bool propagate() {
        bool sound = true;
        do {
            while (sound && stamped < length)  // Sums are the cheapest, and most often lead on.
                sound = apply_sums() && apply_sums() && apply_caps() && apply_clauses();
        } while (sound && domains.is_used() && (sound = apply_rules()) && stamped < length);
        if (sound) return true;
        stamp_the_rest();
        trim_conflict();
        return false;
    }

private:
    size_t stamped = 0, capped = 0, watched = 0,
           woken = 0;                 // How far each kind of constraint has got.
    std::vector<int16_t> room;        // For each cap, how many more members may be true.
    std::vector<int16_t> saved_room;  // A copy for each level is cheaper than counting back.
    // The clauses to visit when a literal becomes true. Most have none, which is list 0.
    std::vector<uint16_t> list_of;
    std::vector<std::vector<Watch>> watches{1};
    size_t conflict_size = 0;  // So many of the conflict's literals are enough.
    std::vector<Formula::Demand> demand_batch;
    std::vector<uint16_t> batch;
    Domains domains;
    mutable std::vector<Domain> of_rule;  // Two domains for each cell of one rule.
    mutable Scratch scratch;

    Span<Entry> since(size_t place) const {
        return {entries.data() + place, entries.data() + length};
    }
    static void set(Value* value, size_t literal) { value[literal] = yes, value[literal ^ 1] = no; }
    void stamp(size_t place, size_t level) {
        stamps[variable(entries[place].literal)] = {uint16_t(place), uint16_t(level)};
    }

    void stamp_the_rest() {
        for (size_t place = std::exchange(stamped, length), now = level(); place < length; place++)
            stamp(place, now);
    }

    void watch(Literal literal, const Watch& watch) {
        uint16_t& list = list_of[negation(literal)];
        if (!list) list = uint16_t(watches.size()), watches.emplace_back().reserve(4);
        watches[list].push_back(watch);
    }

    bool apply_sums() {
        using Demand = Formula::Demand;
        Demand *const first = demand_batch.data(), *unmet = first;
        Demand* const last = formula.demands.gather(since(stamped), first);
        stamp_the_rest();
        Value* const value = values.data();
        std::fill_n(last, 4,
                    Demand{always, always, always});  // So the loop can take four at a time.
        for (const Demand* group = first; group < last; group += 4)
            for (const Demand* demand = group; demand != group + 4; demand++) {
                const size_t step =
                    (value[demand->either[0]] + value[demand->either[1]]) & sizeof(Demand);
                std::memmove(unmet, demand, sizeof(Demand));
                unmet = reinterpret_cast<Demand*>(reinterpret_cast<char*>(unmet) + step);
            }
        Entry* out = &entries[length];
        for (const Demand& demand : Span<Demand>{first, unmet}) {
            const bool second = value[demand.either[0]] == no;
            const Literal forced = demand.either[second], other = negation(demand.either[!second]);
            const Value before = value[forced];
            if (before == no) {
                length = out - entries.data();
                conflict = {demand.cause, other, negation(forced)}, conflict_size = 3;
                objector = {};
                return false;
            }
            set(value, forced);
            *out = {forced, demand.cause, other};
            out += before == open;
        }
        length = out - entries.data();
        return true;
    }

    bool apply_caps() {
        uint16_t *const first = batch.data(), *full = first;
        uint16_t* last = formula.caps.gather(since(std::exchange(capped, length)), first);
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
        Value* const value = values.data();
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
            objector = {0, by_cap, cap};
            return false;
        }
        for (const Entry& entry : Span<Entry>{&entries[length], out}) set(value, entry.literal);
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
            last += !watches[list_of[entry.literal]].empty();
        }
        for (Literal literal : Span<Literal>{first, last})
            if (!visit_watches(literal)) return false;
        return true;
    }

    bool visit_watches(Literal literal) {
        const auto list = [&]() -> auto& { return watches[list_of[literal]]; };  // It may move.
        const Value* const value = values.data();
        Watch* kept = list().data();
        for (Watch *at = kept, *const end = kept + list().size(); at != end; at++) {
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
                objector = {0, by_clause, 0};
                list().erase(list().begin() + (kept - list().data()),
                             list().begin() + (at - list().data()));
                return false;
            }
        }
        list().erase(list().begin() + (kept - list().data()), list().end());
        return true;
    }

    // They cost the most, so the cheap constraints go on as soon as one has found something.
    bool apply_rules() {
        for (const Entry& entry : since(std::exchange(woken, length))) {
            const bool is_aware =
                entry.cause == by_rule && formula.propagators[entry.detail]->is_idempotent;
            domains.take(entry.literal, is_aware ? entry.detail : Domains::no_rule);
        }
        for (uint32_t rule; woken == length && (rule = domains.next_rule()) != Domains::no_rule;)
            if (!apply_rule(rule)) return false;
        return true;
    }

    bool apply_rule(uint32_t rule) {
        const Propagator& propagator = *formula.propagators[rule];
        const std::vector<int>& cells = propagator.cells;
        if (of_rule.size() < 2 * cells.size()) of_rule.resize(2 * cells.size());
        Domain* const kept = of_rule.data();
        for (size_t i = 0; i < cells.size(); i++) kept[i] = domains[cells[i]];
        if (!propagator.narrow(kept, scratch)) {
            conflict.resize(length);
            conflict_size = blamed(rule, nullptr, conflict.data()) - conflict.data();
            conflict.resize(conflict_size);
            objector = {0, by_rule, rule};
            return false;
        }
        for (size_t i = 0; i < cells.size(); i++)
            for (Domain lost = domains[cells[i]] & ~kept[i]; lost; lost &= lost - 1) {
                const Literal literal = formula.literal(cells[i], lowest_bit(lost));
                if (values[literal] == open) assign({negation(literal), by_rule, rule});
            }
        return true;
    }

    // Writes the lost values that led a rule to this entry, or else to a conflict. Few entries are
    // ever asked about, so a rule works out its reason only now, from the domains of that moment.
    Literal* blamed(uint32_t rule, const Entry* entry, Literal* out) const {
        const Propagator& propagator = *formula.propagators[rule];
        const std::vector<int>& cells = propagator.cells;
        const size_t moment = entry ? entry - entries.data() : length;
        const auto [own_cell, denied] =
            entry ? formula.losses[entry->literal] : Formula::Loss{-1, 0};
        Domain *const then = of_rule.data(), *const wide = then + cells.size();
        for (size_t i = 0; i < cells.size(); i++) {
            then[i] = wide[i] = cells[i] == own_cell ? denied : domains.before_any_choice(cells[i]);
            if (cells[i] == own_cell) continue;
            for (Domain lost = then[i] & ~domains[cells[i]]; lost; lost &= lost - 1) {
                const Stamp stamp = stamps[variable(formula.literal(cells[i], lowest_bit(lost)))];
                then[i] ^= Domain(stamp.place < moment) << lowest_bit(lost);
            }
        }
        propagator.explain(then, wide, scratch);
        for (size_t i = 0; i < cells.size(); i++) {
            if (cells[i] == own_cell) continue;
            for (Domain lost = domains.before_any_choice(cells[i]) & ~wide[i]; lost;
                 lost &= lost - 1)
                *out++ = negation(formula.literal(cells[i], lowest_bit(lost)));
        }
        return out;
    }

    // A batch may overfill a cap by several. Its earliest members teach the most.
    void trim_conflict() {
        const auto earlier = [&](Literal a, Literal b) {
            return stamps[variable(a)].place < stamps[variable(b)].place;
        };
        std::nth_element(conflict.begin(), conflict.begin() + conflict_size, conflict.end(),
                         earlier);
        conflict.resize(conflict_size);
    }
};
