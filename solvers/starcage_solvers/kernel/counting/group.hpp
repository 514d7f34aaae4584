// States that lead to the same results, and so take their moves together.
#pragma once

#include <utility>

#include "counting/stage.hpp"

// The table puts the members of a group side by side. If they are apart it only costs time.
template <class S, class Emit>
class Group {
    const S shape;
    const Stage& stage;
    Emit emit;
    std::vector<Word> first, next, ways_by_move;
    Stage::MoveSet allowed, taken{};
    bool is_empty = true;

public:
    Group(S shape, const Stage& stage, Emit emit)
        : shape(shape),
          stage(stage),
          emit(emit),
          first(shape.words),
          next(shape.words + shape.limbs),
          ways_by_move(stage.moves * shape.limbs) {}

    void take(const Word* entry) {
        Word difference = is_empty;
        for (size_t i = 0; i < shape.words; ++i)
            difference |= (entry[i] ^ first[i]) & stage.lasting[i];
        if (difference) {
            finish();
            for (size_t i = 0; i < shape.words; ++i) first[i] = entry[i];
            stage.moves_of_group(entry, allowed);
            is_empty = false;
        }
        Stage::MoveSet moves;
        stage.moves_of_member(entry, allowed, moves);
        for (size_t set = 0; set < stage.sets; ++set) taken[set] |= moves[set];
        stage.for_each(moves, [&](size_t move) {
            add(&ways_by_move[move * shape.limbs], entry + shape.words, shape.limbs);
        });
    }

    void finish() {
        stage.for_each(taken, [&](size_t move) {
            stage.apply(shape, move, first.data(), next.data());
            for (size_t i = 0; i < shape.limbs; ++i)
                next[shape.words + i] = std::exchange(ways_by_move[move * shape.limbs + i], 0);
            emit(next.data());
        });
        std::fill_n(taken.data(), stage.sets, 0);
    }
};
