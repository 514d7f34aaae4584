// What every search in the kernel offers to Python. See `Search` in engines/native.py.
#pragma once

#include <algorithm>
#include <chrono>
#include <string>

#include "common/steps.hpp"

// The end of a slice of time.
class Deadline {
    using Clock = std::chrono::steady_clock;
    Clock::time_point end;

public:
    explicit Deadline(double seconds) {
        const std::chrono::duration<double> slice(seconds > 3600 ? 3600
                                                  : seconds > 0  ? seconds
                                                                 : 0);
        end = Clock::now() + std::chrono::duration_cast<Clock::duration>(slice);
    }
    bool passed() const { return Clock::now() >= end; }
};

// The settings that engines/native.py declares: the techniques that are off, and the seed.
struct Strategy {
    using Given = std::pair<std::vector<std::string>, uint32_t>;
    std::vector<std::string> off;
    uint32_t seed;

    Strategy(const Given& given) : off(given.first), seed(given.second) {}
    // Too slow for an inner loop: keep the answer.
    bool uses(const char* technique) const {
        return std::find(off.begin(), off.end(), technique) == off.end();
    }
};

struct Statistics {
    uint64_t decisions = 0, conflicts = 0, propagations = 0, restarts = 0;
    std::optional<uint64_t> learned;
};

// A search is a class with
//   Outcome next(const Deadline&);  goes on to the next solution, and pauses at the deadline
//   std::string solution() const;   one byte for each cell, after `found`
//   Statistics statistics() const;
//   Trace trace;                    if it is set, it is called for each node
// Its constructor throws std::invalid_argument for any input that it can't take.
enum class Outcome { found, paused, exhausted };
