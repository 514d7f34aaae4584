// Sets of cells, and the ways to put stars in them. The twin of stardoku/ladder/bits.py.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "common/bits.hpp"

namespace ladder {

// Several words, for boards up to a size. Bit `row * (width + 1) + column` is a cell.
template <int Size>
struct Cells {
    static constexpr int LARGEST = Size, Words = (Size * (Size + 1) + 63) / 64;
    std::array<uint64_t, Words> words{};

    static Cells at(int bit) {
        Cells cell;
        cell.words[bit / 64] = uint64_t(1) << bit % 64;
        return cell;
    }
    template <class Operation>
    Cells with(const Cells& other, Operation operation) const {
        Cells result;
        for (int w = 0; w < Words; w++) result.words[w] = operation(words[w], other.words[w]);
        return result;
    }
    Cells operator&(const Cells& other) const {
        return with(other, [](auto a, auto b) { return a & b; });
    }
    Cells operator|(const Cells& other) const {
        return with(other, [](auto a, auto b) { return a | b; });
    }
    Cells operator-(const Cells& other) const {
        return with(other, [](auto a, auto b) { return a & ~b; });
    }
    void operator&=(const Cells& other) { *this = *this & other; }
    void operator|=(const Cells& other) { *this = *this | other; }
    void operator-=(const Cells& other) { *this = *this - other; }
    bool operator==(const Cells& other) const {
        return !with(other, [](auto a, auto b) { return a ^ b; });
    }

    explicit operator bool() const {
        uint64_t any = 0;
        for (uint64_t word : words) any |= word;
        return any != 0;
    }
    int count() const {
        int total = 0;
        for (uint64_t word : words)
            if (word) total += popcount(word);
        return total;
    }
    // There must be one.
    int first() const {
        int w = 0;
        while (!words[w]) w++;
        return 64 * w + lowest_bit(words[w]);
    }
    template <class Visit>
    void each(Visit visit) const {
        for (int w = 0; w < Words; w++)
            for (uint64_t rest = words[w]; rest; rest &= rest - 1) visit(64 * w + lowest_bit(rest));
    }
};

// Answers about a set of cells and a number of stars. A new one may push an old one out.
template <class Set, class Answer>
class Memory {
    struct Slot {
        Set cells;
        int stars = -1;
        Answer answer;
    };
    std::vector<Slot> slots;

public:
    explicit Memory(size_t count) : slots(count) {}

    template <class Compute>
    const Answer& recall(const Set& cells, int stars, Compute compute) {
        uint64_t hash = stars;
        for (uint64_t word : cells.words) hash = ((hash ^ hash >> 32) + word) * 0x9e3779b97f4a7c15;
        Slot& slot = slots[(hash >> 32) * slots.size() >> 32];
        if (slot.stars != stars || !(slot.cells == cells)) {
            slot.stars = -1;  // In case it throws.
            compute(slot.answer);
            slot.cells = cells;
            slot.stars = stars;
        }
        return slot.answer;
    }
};

template <class Set>
class Room {
public:
    struct Shared {
        bool possible;
        Set used, empty;
    };
    std::vector<Set> rows, columns, around;
    Set all;

    Room(int height, int width)
        : rows(height),
          columns(width),
          around(height * (width + 1)),
          right(around),
          left(around),
          memory(16 * height * width) {
        const auto box = [=](int top, int bottom, int from, int to) {
            Set cells;
            for (int r = std::max(top, 0); r <= std::min(bottom, height - 1); r++)
                for (int c = std::max(from, 0); c <= std::min(to, width - 1); c++)
                    cells |= Set::at(r * (width + 1) + c);
            return cells;
        };
        for (int c = 0; c < width; c++) columns[c] = box(0, height, c, c);
        for (int r = 0; r < height; r++) {
            all |= rows[r] = box(r, r, 0, width);
            for (int c = 0, bit = r * (width + 1); c < width; c++, bit++) {
                around[bit] = box(r - 1, r + 1, c - 1, c + 1) - Set::at(bit);
                right[bit] = box(r, r + 1, c, c + 1);
                left[bit] = box(r, r + 1, c - 1, c);
            }
        }
    }

    Set touching(const Set& stars) const {
        Set cells;
        stars.each([&](int star) { cells |= around[star]; });
        return cells;
    }

    bool fits(const Set& cells, int stars) const {
        Set placed;
        return place(cells, stars, placed);
    }

    int capacity(const Set& cells, int most) const {
        int fitted = 0;
        for (Set rest = cells; rest && fitted < most; fitted++)
            rest -= right[rest.first()] | left[rest.first()];
        while (fitted < most && may_hold(cells, fitted + 1) && fits(cells, fitted + 1)) fitted++;
        return fitted;
    }

    const Shared& shared(const Set& cells, int stars) {
        return memory.recall(cells, stars,
                             [&](Shared& answer) { answer = compare_placements(cells, stars); });
    }

private:
    std::vector<Set> right, left;  // The two 2×2 blocks that reach down from a cell.
    Memory<Set, Shared> memory;

    bool may_hold(Set cells, int stars) const {
        for (; stars > 0 && cells; stars--) {
            const int first = cells.first();
            cells -= (cells & left[first]).count() > (cells & right[first]).count() ? left[first]
                                                                                    : right[first];
        }
        return stars == 0;
    }

    // On success, adds the stars to `placed`.
    bool place(Set cells, int stars, Set& placed) const {
        if (stars <= 0) return true;
        while (cells) {
            const int first = cells.first();
            cells -= Set::at(first);
            if (place(cells - around[first], stars - 1, placed))
                return placed |= Set::at(first), true;
            if (!may_hold(cells, stars)) break;
        }
        return false;
    }

    Shared compare_placements(const Set& cells, int stars) const {
        Set some, touched, crowded, used, empty;
        if (!place(cells, stars, some)) return {false, used, empty};
        some.each([&](int star) {
            crowded |= touched & around[star];
            touched |= around[star];
        });
        if (!(cells - some - touched))
            some.each([&](int star) {
                if (!fits(cells - Set::at(star), stars)) used |= Set::at(star);
            });
        (crowded & cells).each([&](int cell) {
            if (!fits(cells - around[cell] - Set::at(cell), stars - 1)) empty |= Set::at(cell);
        });
        for (Set suspects = touched - cells; suspects;) {
            const int cell = suspects.first();
            Set other;
            if (place(cells - around[cell], stars, other)) suspects &= touching(other);
            else empty |= Set::at(cell), suspects -= Set::at(cell);
        }
        return {true, used, empty};
    }
};

}  // namespace ladder
