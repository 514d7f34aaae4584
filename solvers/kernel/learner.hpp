// A search that learns a clause from every conflict.
#pragma once

#include "search.hpp"
#include "trail.hpp"

class Learner {
public:
    Trail trail;
    uint64_t conflicts = 0;
    // Clauses to and from other learners, each as its size, its rank and its literals.
    std::vector<uint16_t> outbox, inbox;
    bool sharing = false;

    explicit Learner(const Formula& formula)
        : trail(formula), guesses(formula.guesses), activity(formula.variables(), 1),
          marks(formula.variables()), marked(formula.variables() + 1), level_stamps(formula.variables() + 1) {
        // Start where there is least room.
        for (uint32_t cap = 0; cap < formula.limits.size(); cap++)
            if (const int tightness = TUNE(INIT, 8) / formula.limits[cap])
                for (Literal member : formula.members(cap)) activity[variable(member)] += int16_t(tightness);
        for (Literal fact : formula.facts) assume(fact);
    }

    // Goes on until every variable has a value. It pauses when `interrupt()` says so.
    template <class Interrupt>
    Outcome search(Interrupt interrupt) {
        for (unsigned step = 1; !exhausted; step++) {
            if (!trail.propagate()) {
                conflicts++;
                if (trail.level() > floor) learn();
                else flip();
            } else if (trail.length == guesses.size()) {
                return Outcome::found;
            } else if (step >= TUNE(STEP, 8u) && (step = 0, interrupt())) {
                return Outcome::paused;
            } else if (!inbox.empty() && floor == 0) {
                read_inbox();
            } else if (conflicts >= next_restart) {
                restart();
            } else {
                trail.choose(guesses[most_active()] ^ (contrary && trail.level() < TUNE(TOP, 0u)));
            }
        }
        return Outcome::exhausted;
    }

    // Rules out the solution in hand with a clause, so that the search stays free to restart.
    void forbid() {
        lesson.clear();
        for (size_t level = trail.level(); level-- > 0;)
            lesson.push_back(negation(trail.entries[trail.level_starts[level]].literal));
        if (lesson.empty()) exhausted = true;
        else apply_lesson(for_ever);
    }

    // Takes the other branch of the last choice. This needs no memory, however many solutions
    // there are, but the choices above it can't be undone any more before they are done with.
    void flip() {
        if (trail.level() == 0) {
            exhausted = true;
            return;
        }
        const Literal choice = trail.entries[trail.level_starts.back()].literal;
        floor = trail.level() - 1;
        trail.undo_to(floor);
        trail.assign({negation(choice), Trail::by_choice, 0});
    }

    // Makes a copy of a learner go its own way.
    void vary(uint32_t seed) {
        for (size_t v = 0; v < guesses.size(); v++) {
            seed = seed * 1664525 + 1013904223;
            if (TUNE(VP, 0) == 1 || (TUNE(VP, 0) == 2 && seed >> 31)) guesses[v] = negation(guesses[v]);
            if (TUNE(VA, 1)) activity[v] = int16_t(1 + (activity[v] * int(seed >> 24) >> 8));
        }
        next_restart = 0;
        contrary = true;
    }

private:
    enum Mark : uint8_t { unseen, needed, implied, unimplied };
    static constexpr uint32_t for_ever = 0;  // The rank of a clause that must not be forgotten.

    std::vector<Literal> guesses;
    std::vector<int16_t> activity;  // Small, so that one vector instruction compares many.
    float bump = 32;
    bool exhausted = false, contrary = false;
    size_t floor = 0;  // Levels up to here hold flipped choices.
    uint64_t restarts = 0, next_restart = TUNE(RESTART, 50);
    uint64_t next_cleanup = TUNE(KEEP, 2000);

    std::vector<Literal> lesson;
    std::vector<Mark> marks;
    std::vector<Literal> marked, scratch;
    size_t marked_count = 0;
    std::vector<uint64_t> level_stamps;  // The last conflict whose lesson had a literal there.

    void assume(Literal literal) {
        if (trail.values[literal] == Trail::no) exhausted = true;
        else if (trail.values[literal] == Trail::open) trail.assign({literal, Trail::by_choice, 0});
    }

    // A plain scan, which compilers vectorise. It costs less than keeping a heap in order.
    size_t most_active() const {
        const auto score = [values = trail.values.data(), activity = activity.data()](size_t v) {
            uint16_t assigned;
            std::memcpy(&assigned, values + 2 * v, 2);
            return int16_t(activity[v] & -int16_t(assigned == 0));
        };
        size_t best = 0;
        int16_t highest = 0;
        for (size_t start = 0; start < activity.size(); start += 64) {
            const size_t end = std::min(start + 64, activity.size());
            int16_t top = 0;
            for (size_t v = start; v < end; v++) top = std::max(top, score(v));
            if (top > highest) highest = top, best = start;
        }
        while (score(best) != highest) best++;
        return best;
    }

    // Follows the conflict back to the one literal of this level that led to all of it.
    void learn() {
        const size_t now = trail.level();
        Literal *const found = marked.data(), *found_end = found;
        size_t open = 0, place = trail.length;
        const Trail::Entry* entry;
        scratch.resize(std::max(scratch.size(), trail.length + 1));
        Literal* causes_end = std::copy(trail.conflict.begin(), trail.conflict.end(), scratch.data());
        for (;;) {
            for (Literal cause : Span<Literal>{scratch.data(), causes_end}) {
                const bool fresh = std::exchange(marks[variable(cause)], needed) == unseen;
                *found_end = cause;
                found_end += fresh;
                open += fresh & (trail.level_of(cause) == now);
            }
            do entry = &trail.entries[--place];
            while (!marks[variable(entry->literal)]);
            if (--open == 0) break;
            causes_end = trail.causes(*entry, scratch.data());
        }
        marked_count = found_end - found;

        lesson.resize(marked_count + 1);
        lesson[0] = negation(entry->literal);
        size_t size = 1;
        for (Literal cause : Span<Literal>{found, found_end}) {
            const size_t level = trail.level_of(cause);
            int16_t& score = activity[variable(cause)];
            score = int16_t(std::min(score + int(bump), 32767));
            level_stamps[level] = conflicts;
            lesson[size] = negation(cause);
            size += (level != 0) & (level != now);
        }
        const auto redundant = [&](Literal literal) { return follows(negation(literal), 0, 0); };
        lesson.erase(std::remove_if(lesson.begin() + 1, lesson.begin() + size, redundant), lesson.end());
        for (Literal literal : Span<Literal>{found, found + marked_count}) marks[variable(literal)] = unseen;

        uint32_t levels = 1;
        for (size_t i = 1; i < lesson.size(); i++) {
            const size_t level = trail.level_of(lesson[i]);
            levels += std::exchange(level_stamps[level], 0) != 0;
            if (level > trail.level_of(lesson[1])) std::swap(lesson[1], lesson[i]);
        }
        apply_lesson(levels);
        if ((bump *= TUNE(GROW, 1.05f)) > 1024) {  // Recent conflicts count for more.
            bump /= 32;
            for (int16_t& score : activity) score = int16_t(1 + (score >> 5));
        }
    }

    // Whether the rest of the lesson implies this literal.
    bool follows(Literal literal, size_t scratch_used, int depth) {
        const Trail::Entry& entry = trail.entry_of(literal);
        if (entry.cause == Trail::by_choice) return false;
        scratch.resize(std::max(scratch.size(), scratch_used + trail.length + 1));
        const size_t end = trail.causes(entry, &scratch[scratch_used]) - scratch.data();
        for (size_t i = scratch_used; i < end; i++) {
            const Literal cause = scratch[i];
            const size_t level = trail.level_of(cause);
            if (!marks[variable(cause)] && level) {
                if (level_stamps[level] != conflicts || depth == TUNE(DEPTH, 30)) return false;
                marks[variable(cause)] = follows(cause, end, depth + 1) ? implied : unimplied;
                marked[marked_count++] = cause;
            }
            if (marks[variable(cause)] == unimplied) return false;
        }
        return true;
    }

    // Goes back to where the lesson forces its first literal. Its second must be the latest other.
    void apply_lesson(uint32_t rank) {
        const size_t size = lesson.size();
        if (sharing && rank <= TUNE(SHARE, 100u)) {
            outbox.insert(outbox.end(), {uint16_t(size), uint16_t(rank)});
            outbox.insert(outbox.end(), lesson.begin(), lesson.end());
        }
        trail.undo_to(std::max(floor, size > 1 ? trail.level_of(lesson[1]) : 0));
        if (size == 1) assume(lesson[0]);
        else trail.assign({lesson[0], Trail::by_clause, trail.add_clause(lesson.data(), size, rank)});
    }

    void restart() {
        trail.undo_to(floor);
        restarts++;
        const uint64_t stretch = restarts & (~restarts + 1);  // 1 2 1 4 1 2 1 8 ...
        next_restart = conflicts + TUNE(RESTART, 50) * (TUNE(LUBY, 1) ? stretch : 1);
        if (conflicts >= next_cleanup) forget();
    }

    // Adds another learner's clauses, and goes back only as far as they force something.
    void read_inbox() {
        const auto lateness = [&](Literal literal) {
            return trail.values[literal] == Trail::no ? trail.level_of(literal) : SIZE_MAX;
        };
        for (size_t at = 0; at < inbox.size() && !exhausted; at += Trail::literals_at + inbox[at]) {
            const size_t size = inbox[at + Trail::size_at];
            Literal* const clause = &inbox[at + Trail::literals_at];
            if (size == 1) {
                trail.undo_to(0);
                assume(clause[0]);
                continue;
            }
            std::partial_sort(clause, clause + 2, clause + size, [&](Literal a, Literal b) { return lateness(a) > lateness(b); });
            const size_t first = lateness(clause[0]), second = lateness(clause[1]);
            const uint32_t added = trail.add_clause(clause, size, inbox[at + Trail::rank_at]);
            if (second == SIZE_MAX || trail.values[clause[0]] == Trail::yes) continue;
            if (first == 0) exhausted = true;
            else if (first == second) trail.undo_to(second - 1);
            else trail.undo_to(second), trail.assign({clause[0], Trail::by_clause, added});
        }
        inbox.clear();
    }

    // Keeps the better half of the clauses: those over few levels, and of those the newest.
    void forget() {
        next_cleanup = conflicts + TUNE(KEEP, 2000) + std::min<uint64_t>(conflicts / 16, 20000);
        const std::vector<uint16_t> old = std::exchange(trail.clauses, {});
        std::vector<uint32_t> order;
        for (uint32_t at = 0; at < old.size(); at += Trail::literals_at + old[at]) order.push_back(at);
        std::reverse(order.begin(), order.end());
        std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
            return old[a + Trail::rank_at] < old[b + Trail::rank_at];
        });
        for (auto& list : trail.watches) list.clear();
        std::vector<uint32_t> moved(old.size());  // Nonzero for a clause that is kept.
        const auto for_reasons = [&](auto action) {
            for (size_t place = 0; place < trail.length; place++)
                if (trail.entries[place].cause == Trail::by_clause) action(trail.entries[place].detail);
        };
        for_reasons([&](uint32_t clause) { moved[clause] = 1; });
        for (size_t i = 0; i < order.size(); i++) {
            const uint16_t* const clause = &old[order[i]];
            if (2 * i < order.size() || clause[Trail::rank_at] == for_ever || moved[order[i]])
                moved[order[i]] = trail.add_clause(clause + Trail::literals_at, clause[Trail::size_at], clause[Trail::rank_at]);
        }
        for_reasons([&](uint32_t& clause) { clause = moved[clause]; });
    }
};
