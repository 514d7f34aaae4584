// States that lead to the same results, and so take their moves together.
#pragma once

#include <utility>

#include "counting/stage.hpp"
#include "counting/table.hpp"

// The table puts the members of a group side by side. If they are apart it only costs time.
//
// A member has few moves, in a long set. Branches on those can't be predicted, so they are avoided.
template <class S>
class Groups {
    const S shape;
    const Stage& stage;
    Writer& writer;
    std::vector<Word> member_moves;  // A set for each member of the group.
    std::vector<Word> ways_by_move, results;
    std::vector<uint32_t> taken;
    size_t result_count = 0;

public:
    Groups(S shape, const Stage& stage, Writer& writer)
        : shape(shape),
          stage(stage),
          writer(writer),
          member_moves(Pool::page_words / 2 * stage.sets),
          ways_by_move(stage.moves * shape.limbs),
          results(Writer::batch * stride(shape)),
          taken(stage.moves + 1) {}

    // The entries of one page at most.
    void expand(const Word* entry, const Word* end) {
        stage.with_sets([&](auto sets) {
            while (entry < end) entry = expand_group(sets, entry, end);
        });
        write_results();
    }

private:
    template <class Sets>
    const Word* expand_group(Sets sets, const Word* first, const Word* end) {
        Stage::MoveSet of_group;
        stage.moves_of_group(sets, first, of_group.data());
        const Word* entry = first;
        size_t words = 0;
        do {
            prefetch(entry + 64);
            stage.moves_of_member(sets, entry, of_group.data(), &member_moves[words]);
            words += sets, entry += stride(shape);
        } while (entry < end && stage.same_group(shape, first, entry));
        take_moves(first, add_up(sets, first, words));
        return entry;
    }

    // Returns the number of moves that are taken.
    template <class Sets>
    size_t add_up(Sets sets, const Word* first, size_t words) {
        size_t count = 0;
        for (size_t start = 0; start < words; start += 64) {
            Word filled = 0;  // The words that have a move.
            for (size_t i = std::min(words, start + 64); i-- > start;)
                filled = 2 * filled + (member_moves[i] != 0);
            for (; filled; filled &= filled - 1) {
                const size_t word = start + lowest_bit(filled);
                const Word* ways = first + word / sets * stride(shape) + shape.words;
                for (Word left = member_moves[word]; left; left &= left - 1) {
                    const size_t move = word % sets * 64 + lowest_bit(left);
                    Word *sum = &ways_by_move[move * shape.limbs], so_far = 0;
                    for (size_t i = 0; i < shape.limbs; ++i) so_far |= sum[i];
                    add(sum, ways, shape.limbs);
                    taken[count] = uint32_t(move);
                    count += !so_far;
                }
            }
        }
        return count;
    }

    void take_moves(const Word* state, size_t count) {
        for (size_t number = 0; number < count; ++number) {
            const size_t move = taken[number];
            Word* result = &results[result_count * stride(shape)];
            stage.apply(shape, move, state, result);
            for (size_t i = 0; i < shape.limbs; ++i)
                result[shape.words + i] = std::exchange(ways_by_move[move * shape.limbs + i], 0);
            if (++result_count == Writer::batch) write_results();
        }
    }

    void write_results() { writer.write(shape, results.data(), std::exchange(result_count, 0)); }
};
