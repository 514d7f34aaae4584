// A user's own rules. Python reasons with them, in stardoku/ladder/added.py; this keeps its
// answers.
#pragma once

#include <functional>

#include "stardoku/ladder_room.hpp"

namespace ladder {

template <class Set>
struct Findings {
    Set place, remove;
    bool impossible = false;
};

template <class Set>
class AddedRules {
public:
    // What a rule finds, from its number, its open cells and its stars.
    using Ask = std::function<Findings<Set>(int, const Set&, const Set&)>;

    AddedRules() = default;
    AddedRules(std::vector<Set> rules, Ask ask)
        : cells(std::move(rules)), ask(std::move(ask)), memory(cells.empty() ? 0 : REMEMBERED) {
        for (int number = 0; number < int(cells.size()); number++) {
            covered |= cells[number];
            cells[number].each([&](int bit) {
                if (bit >= int(numbers.size())) numbers.resize(bit + 1);
                numbers[bit].push_back(number);
            });
        }
    }

    // The rules that have one of these cells, in order.
    template <class Visit>
    void meeting(const Set& changed, Visit visit) const {
        if (cells.empty()) return;
        std::vector<int> met;
        (changed & covered).each([&](int bit) {
            met.insert(met.end(), numbers[bit].begin(), numbers[bit].end());
        });
        std::sort(met.begin(), met.end());
        std::for_each(met.begin(), std::unique(met.begin(), met.end()), visit);
    }

    void apply(int number, const Set& open, const Set& stars, Findings<Set>& found) {
        const Set left = open & cells[number], held = stars & cells[number];
        Position position;
        std::copy(left.words.begin(), left.words.end(), position.words.begin());
        std::copy(held.words.begin(), held.words.end(), position.words.begin() + Set::Words);
        const auto& own = memory.recall(
            position, number, [&](Findings<Set>& answer) { answer = ask(number, left, held); });
        found.place |= own.place, found.remove |= own.remove, found.impossible |= own.impossible;
    }

private:
    struct Position {
        std::array<uint64_t, 2 * Set::Words> words{};
        bool operator==(const Position& other) const { return words == other.words; }
    };
    static constexpr size_t REMEMBERED = 16384;

    std::vector<Set> cells;
    Ask ask;
    Memory<Position, Findings<Set>> memory{0};
    std::vector<std::vector<int>> numbers;  // For each cell.
    Set covered;
};

}  // namespace ladder
