// What every search in the kernel offers to Python. See `Search` in engines/native.py.
#pragma once

#include <chrono>
#include <cstdint>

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

// A search is a class with
//   Outcome next(const Deadline&);  goes on to the next solution, and pauses at the deadline
//   std::string solution() const;   one byte for each cell, after `found`
//   uint64_t nodes() const;
// Its constructor throws std::invalid_argument for any input that it can't take.
enum class Outcome { found, paused, exhausted };
