// A search that learns a clause from every conflict.
#pragma once

#include <random>

#include "common/search.hpp"
#include "sat/conflict_analysis.hpp"
#include "sat/target.hpp"
#include "sat/tracing.hpp"

class Learner {
public:
    Trail trail;
    Statistics counts{0, 0, 0, 0, 0};
    const Trace* trace = nullptr;
    const bool learns;
    bool sharing = false;
    std::vector<uint16_t> outbox, inbox;  // Clauses to and from other learners, as in `Trail`.

    Learner(const Formula& formula, const Strategy& strategy)
        : trail(formula),
          learns(strategy.uses("learning")),
          follows_conflicts(strategy.uses("activity")),
          aims_after(strategy.uses("target") ? hard : at_no_time),
          restart_period(
              std::max<size_t>(50, formula.variables / 128)),  // A restart sets them all.
          next_restart(learns && strategy.uses("restarts") ? restart_period : at_no_time),
          next_cleanup(strategy.uses("forgetting") ? 400 : at_no_time),
          analysis(formula.variables, strategy.uses("minimising")),
          target(formula),
          activity(formula.variables, 1),
          ceilings(formula.variables / group + 1, 1) {
        for (size_t cap = 0; cap < formula.limits.size(); cap++)
            if (const int tightness = 8 / formula.limits[cap])  // Start where there is least room.
                for (Literal member : formula.members(cap)) reward(member, tightness);
        if (formula.values == 2)  // The counts don't show that a general rule leaves little room.
            for (const auto& rule : formula.propagators)
                for (int cell : rule->cells) reward(Formula::mark(cell), 60);
        for (Literal fact : formula.facts) assume(fact);
        if (strategy.seed) {  // Little more than a new order among equals.
            std::mt19937 random(strategy.seed);
            for (size_t v = 0; v < activity.size(); v++) reward(Literal(2 * v), random() % 3);
        }
        moved("start");
    }

    // Goes on until every variable has a value. It pauses when `interrupt()` says so.
    template <class Interrupt>
    Outcome search(Interrupt interrupt) {
        for (unsigned steps = 1; !exhausted; steps++) {
            const uint64_t conflicts = counts.conflicts;
            if (!propagate()) {
                counts.conflicts++;
                if (trail.level() > floor) learn();
                else flip();
            } else if (trail.length == activity.size()) {
                return Outcome::found;
            } else if (steps >= 8 && (steps = 0, interrupt())) {
                return Outcome::paused;
            } else if (!inbox.empty() && floor == 0) {
                read_inbox();
            } else if (conflicts >= next_cleanup) {
                trail.forget_clauses();
                next_cleanup =
                    conflicts + (sharing ? 300 : 400) + std::min<uint64_t>(conflicts / 16, 20000);
            } else if (conflicts >= next_restart) {
                trail.undo_to(floor), moved("restart");
                const uint64_t restarts = ++counts.restarts;
                if (restarts % restarts_a_target == 0) target.loosen();
                next_restart =
                    conflicts + restart_period * (restarts & (~restarts + 1));  // 1 2 1 4 ...
            } else {
                const Literal guess = target.literal(most_active());
                trail.choose(guess), moved("guess", guess), counts.decisions++;
            }
        }
        if (!origin) return Outcome::exhausted;
        counts.conflicts++;  // The last step contradicts what was known before it.
        if (trace) tell(Failure{"clash", cells_of(trail.formula, std::vector{decision}), {}});
        origin = nullptr;
        return Outcome::exhausted;
    }

    // Rules out the solution in hand with a clause, so that the search stays free to restart.
    void forbid() {
        if (counts.conflicts > aims_after) target.offer(trail, trail.length);
        if (!learns) return flip();
        std::vector<Literal> clause;
        for (size_t level = trail.level(); level > 0; level--)
            clause.push_back(negation(trail.choice(level)));
        if (clause.empty()) exhausted = true;
        else adopt(clause, true);
    }

    // Takes the other branch of the last choice. This needs no memory, however many solutions
    // there are, but the choices above it can't be undone any more before they are done with.
    void flip() {
        if (trail.level() == 0) {
            exhausted = true;
            return;
        }
        const Literal choice = trail.choice(trail.level());
        floor = trail.level() - 1;
        trail.undo_to(floor);
        assume(negation(choice)), moved("refuted", negation(choice));
    }

    // Makes a copy go its own way.
    void vary(uint32_t seed) {
        for (int16_t& score : activity) {
            seed = seed * 1664525 + 1013904223;
            score = int16_t(1 + (score * int(seed >> 24) >> 8));
        }
        counts = {0, 0, 0, 0, 0};
        if (next_restart != at_no_time) next_restart = 0;
    }

private:
    static constexpr uint64_t hard = 200;  // Conflicts before a target pays.
    static constexpr uint64_t restarts_a_target = 16;
    static constexpr size_t group = 128;
    static constexpr size_t longest_shared = 12;
    static constexpr uint64_t at_no_time = UINT64_MAX;

    const bool follows_conflicts;
    const uint64_t aims_after, restart_period;  // These four are numbers of conflicts.
    uint64_t next_restart, next_cleanup;
    ConflictAnalysis analysis;
    Target target;
    std::vector<int16_t> activity;  // Small, so that one vector instruction compares many.
    std::vector<int16_t> ceilings;  // No activity in a group of variables is higher.
    float bump = 32;
    bool exhausted = false;
    size_t floor = 0;              // Levels up to here hold flipped choices.
    const char* origin = nullptr;  // Of the step that a trace has yet to hear of.
    Literal decision = always;

    void moved(const char* why, Literal literal = always) { origin = why, decision = literal; }

    bool propagate() {
        const size_t before = trail.length;
        const bool sound = trail.propagate();
        counts.propagations += trail.length - before;
        if (trace && origin) tell(sound ? std::nullopt : std::optional(failure_of(trail)));
        origin = nullptr;
        return sound;
    }

    void tell(const std::optional<Failure>& failure) {
        std::optional<Fact> fact;
        if (decision != always) fact = fact_of(trail.formula, decision);
        (*trace)(trail.level(), origin, fact, candidates_of(trail), failure);
    }

    void assume(Literal literal) {
        if (trail.values[literal] == Trail::no) exhausted = true;
        if (trail.values[literal] == Trail::open) trail.assign({literal, Trail::by_choice, 0});
    }

    void reward(Literal literal, int amount) {
        int16_t& score = activity[variable(literal)];
        score = int16_t(std::min(score + amount, INT16_MAX));
        int16_t& ceiling = ceilings[variable(literal) / group];
        ceiling = std::max(ceiling, score);
    }

    // A plain scan, which compilers vectorise. It costs less than keeping a heap in order.
    size_t most_active() const {
        const auto score = [values = trail.values.data(), scores = activity.data()](size_t v) {
            uint16_t pair;
            std::memcpy(&pair, values + 2 * v, 2);
            return int16_t(scores[v] & -int16_t(pair == 0x101 * Trail::open));
        };
        size_t best = 0;
        int16_t highest = 0;
        for (size_t start = 0; start < activity.size(); start += group) {
            if (ceilings[start / group] <= highest) continue;
            const size_t end = std::min(start + group, activity.size());
            int16_t top = 0;
            for (size_t v = start; v < end; v++) top = std::max(top, score(v));
            if (top > highest) highest = top, best = start;
        }
        while (score(best) != highest) best++;
        return best;
    }

    void learn() {
        if (counts.conflicts > aims_after) target.offer(trail, trail.level_starts.back());
        const Span<Literal> involved = analysis.analyse(trail);
        const int amount =
            int(bump * 20 / (10 + analysis.clause.size()));  // Short ones teach more.
        if (learns) adopt(analysis.clause, false), ++*counts.learned;
        else flip();
        if (!follows_conflicts) return;
        for (Literal literal : involved) reward(literal, amount);
        if ((bump *= 1.04f) > 1024) {  // Recent conflicts count for more.
            bump /= 32;
            for (auto* scores : {&activity, &ceilings})
                for (int16_t& score : *scores) score = int16_t(1 + (score >> 5));
        }
    }

    // Goes back to where the clause forces its first literal. Its second must be the latest other.
    void adopt(const std::vector<Literal>& clause, bool lasting) {
        const size_t size = clause.size();
        if (sharing && (lasting || size <= longest_shared))
            Trail::write_clause(outbox, clause.data(), size, lasting);
        trail.undo_to(std::max(floor, size > 1 ? trail.level_of(clause[1]) : 0));
        moved(lasting ? "refuted" : "learned", clause[0]);
        if (size == 1) assume(clause[0]);
        else
            trail.assign(
                {clause[0], Trail::by_clause, trail.add_clause(clause.data(), size, lasting)});
    }

    // Adds other learners' clauses, and goes back only as far as they force something.
    void read_inbox() {
        const auto lateness = [&](Literal literal) {
            return trail.values[literal] == Trail::no ? trail.level_of(literal) : SIZE_MAX;
        };
        const auto later = [&](Literal a, Literal b) { return lateness(a) > lateness(b); };
        for (size_t at = 0; at < inbox.size() && !exhausted; at += Trail::literals_at + inbox[at]) {
            const size_t size = inbox[at + Trail::size_at];
            Literal* const clause = &inbox[at + Trail::literals_at];
            if (size == 1) {
                trail.undo_to(0);
                assume(clause[0]);
                continue;
            }
            std::partial_sort(clause, clause + 2, clause + size, later);
            const size_t first = lateness(clause[0]), second = lateness(clause[1]);
            const uint32_t added = trail.add_clause(clause, size, inbox[at + Trail::lasting_at]);
            if (second == SIZE_MAX || trail.values[clause[0]] == Trail::yes) continue;
            if (first == 0) exhausted = true;
            else if (first == second) trail.undo_to(second - 1);
            else trail.undo_to(second), trail.assign({clause[0], Trail::by_clause, added});
        }
        inbox.clear();
    }
};
