// Conflict analysis: the first-UIP clause, minimised.
#pragma once

#include "sat/trail.hpp"

class ConflictAnalysis {
public:
    // All false. Only the first is of the conflict's level, and the second is the latest other.
    std::vector<Literal> clause;

    ConflictAnalysis(size_t variables, bool minimises)
        : minimises(minimises),
          marks(variables),
          marked(variables + 1),
          level_rounds(variables + 1) {}

    // Follows the conflict back to the one literal of its level that led to all of it.
    // Returns the literals that took part.
    Span<Literal> analyse(const Trail& trail) {
        const size_t now = trail.level();
        Literal *const found = marked.data(), *found_end = found;
        size_t open = 0, place = trail.length;
        causes.resize(std::max(causes.size(), trail.length + 1));
        Literal* causes_end =
            std::copy(trail.conflict.begin(), trail.conflict.end(), causes.data());
        for (;;) {
            for (Literal cause : Span<Literal>{causes.data(), causes_end}) {
                const bool fresh = std::exchange(marks[variable(cause)], needed) == unseen;
                *found_end = cause;
                found_end += fresh;
                open += fresh & (trail.level_of(cause) == now);
            }
            while (!marks[variable(trail.entries[--place].literal)]) continue;
            if (--open == 0) break;
            causes_end = trail.causes(trail.entries[place], causes.data());
        }

        marked_count = found_end - found;
        clause.resize(marked_count + 1);
        clause[0] = negation(trail.entries[place].literal);
        size_t size = 1;
        round++;
        for (Literal cause : Span<Literal>{found, found_end}) {
            const size_t level = trail.level_of(cause);
            level_rounds[level] = round;
            clause[size] = negation(cause);
            size += (level != 0) & (level != now);
        }
        clause.resize(size);
        shorten(trail);
        return {found, found_end};
    }

private:
    enum Mark : uint8_t { unseen, needed, implied, unimplied };
    static constexpr int deepest = 30;

    const bool minimises;
    std::vector<Mark> marks;
    std::vector<Literal> marked, causes;
    size_t marked_count = 0;
    std::vector<uint64_t> level_rounds;  // The last round whose clause had a literal of that level.
    uint64_t round = 0;

    void shorten(const Trail& trail) {
        const auto redundant = [&](Literal literal) {
            return minimises && follows(trail, negation(literal), 0, 0);
        };
        clause.erase(std::remove_if(clause.begin() + 1, clause.end(), redundant), clause.end());
        for (size_t i = 0; i < marked_count; i++) marks[variable(marked[i])] = unseen;
        for (size_t i = 2; i < clause.size(); i++)
            if (trail.level_of(clause[i]) > trail.level_of(clause[1]))
                std::swap(clause[1], clause[i]);
    }

    // Whether the rest of the clause implies this literal. `causes` is in use up to `start`.
    bool follows(const Trail& trail, Literal literal, size_t start, int depth) {
        const Trail::Entry& entry = trail.entry_of(literal);
        // A rule takes longer to give its reason than a shorter clause would save.
        if (entry.cause == Trail::by_choice || entry.cause == Trail::by_rule) return false;
        causes.resize(std::max(causes.size(), start + trail.length + 1));
        const size_t end = trail.causes(entry, &causes[start]) - causes.data();
        for (size_t i = start; i < end; i++) {
            const Literal cause = causes[i];
            const size_t level = trail.level_of(cause);
            if (!marks[variable(cause)] && level) {
                if (level_rounds[level] != round || depth == deepest) return false;
                marks[variable(cause)] =
                    follows(trail, cause, end, depth + 1) ? implied : unimplied;
                marked[marked_count++] = cause;
            }
            if (marks[variable(cause)] == unimplied) return false;
        }
        return true;
    }
};
