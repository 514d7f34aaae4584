// A trail in terms of cells and their values, for a trace.
#pragma once

#include <set>

#include "common/steps.hpp"
#include "sat/trail.hpp"

// The cells that a variable is about. One that is no cell's own is the sum of two others.
inline void add_cells(const Formula& formula, Literal literal, std::set<int>& cells) {
    if (variable(literal) == 0) return;
    const size_t cell = (variable(literal) - 1) / (formula.values == 2 ? 1 : formula.values);
    if (cell < formula.cells) return void(cells.insert(int(cell)));
    for (const Formula::Demand& demand : formula.demands[literal & ~1])
        if (demand.either[1] != never)
            for (Literal part : demand.either) add_cells(formula, part, cells);
}

template <class Literals>
Places cells_of(const Formula& formula, const Literals& literals) {
    std::set<int> cells;
    for (Literal literal : literals) add_cells(formula, literal, cells);
    return {cells.begin(), cells.end()};
}

inline Fact fact_of(const Formula& formula, Literal literal) {
    const Places cells = cells_of(formula, Span<Literal>{&literal, &literal + 1});
    const bool is_true = !(literal & 1);
    if (formula.values != 2) return {cells, {int(variable(literal) - 1) % formula.values}, is_true};
    if (cells.size() == 1) return {cells, {is_true}, true};
    return {cells, std::vector<int>(cells.size()), !is_true};  // With a star, not all are empty.
}

inline Masks candidates_of(const Trail& trail) {
    Masks masks(trail.formula.cells);
    for (size_t cell = 0; cell < masks.size(); cell++)
        for (int value = 0; value < trail.formula.values; value++)
            if (trail.values[trail.formula.literal(cell, value)] != Trail::no)
                masks[cell] |= 1u << value;
    return masks;
}

inline Failure failure_of(const Trail& trail) {
    const Formula& formula = trail.formula;
    const auto [_, cause, number] = trail.objector;
    if (cause == Trail::by_cap)
        return {formula.cap_reasons[number / 2], cells_of(formula, formula.members(number)), {}};
    if (cause == Trail::by_rule)
        return {formula.propagator_reasons[number], formula.propagators[number]->cells, {}};
    std::vector<Fact> facts;
    for (Literal literal : trail.conflict)
        if (literal != always) facts.push_back(fact_of(formula, literal));
    return {cause == Trail::by_clause ? "learned" : "clash", cells_of(formula, trail.conflict),
            facts};
}
