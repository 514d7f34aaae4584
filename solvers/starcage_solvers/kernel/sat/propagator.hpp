// A rule that is no clause or count. It sees the values that its cells still have, and no literals.
#pragma once

#include <cstdint>
#include <vector>

using Domain = uint32_t;                // Bit v: the cell can still take the value of rank v.
using Scratch = std::vector<uint64_t>;  // Threads share a propagator, so it keeps nothing itself.

class Propagator {
public:
    const std::vector<int> cells;
    bool is_idempotent = true;  // Whether narrowing again would never take out more.

    explicit Propagator(std::vector<int> cells) : cells(std::move(cells)) {}
    virtual ~Propagator() = default;

    // Takes out values that the rule leaves no room for. False if the rule can't be kept.
    virtual bool narrow(Domain* domains, Scratch& scratch) const = 0;

    // For domains that fail: takes little out of the `wide` ones, but so much that those fail too.
    virtual void explain(const Domain* failing, Domain* wide, Scratch& scratch) const = 0;
};
