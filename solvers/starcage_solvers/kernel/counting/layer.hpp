// The distinct states between two stages, and which of them go on.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "counting/entry.hpp"

class Layer {
    static constexpr size_t sample_size = 8192;
    double threshold = 0;  // States with fewer ways are dropped, or with a seed thinned out.
    std::optional<Word> seed;

public:
    Shape shape;
    std::vector<Page> pages;
    std::vector<Word> total;  // Of the ways.

    explicit Layer(Shape shape) : shape(shape), total(shape.limbs) {}

    uint64_t size() const {
        uint64_t size = 0;
        for (const Page& page : pages) size += page.entries;
        return size;
    }

    // Lets about `width` states go on. See `Sweep.begin` in counting/plain.py.
    void narrow(uint64_t width, std::optional<Word> new_seed) {
        const uint64_t states = size();
        if (states <= width) return;
        seed = new_seed;
        const double kept = double(std::max<uint64_t>(width, 1));
        threshold = seed ? fair_threshold(kept, double(states)) : top_threshold(kept, states);
    }

    // How many limbs hold the total after a stage with so many moves.
    size_t limbs_after(size_t moves) const {
        std::vector<Word> sum = total;
        while (sum.size() > 1 && !sum.back()) sum.pop_back();
        const double raised = seed ? double(size()) * threshold : 0;
        double top = double(sum.back()) + 1 +
                     std::ldexp(raised, 64 * (int(low_limbs()) + 1 - int(sum.size())));
        size_t limbs = sum.size();
        for (top *= double(moves); top > 0x1p63; top *= 0x1p-64) ++limbs;
        return limbs;
    }

    // The entries of the page that go on, in a new shape. They may be put in `buffer`.
    template <class S>
    std::pair<const Word*, const Word*> read(const Page& page, S new_shape,
                                             std::vector<Word>& buffer) const {
        if (!threshold && shape.words == new_shape.words && shape.limbs == new_shape.limbs)
            return {entry(page, 0), entry(page, page.entries)};
        buffer.resize(page.entries * stride(new_shape));
        Word* into = buffer.data();
        for (size_t i = 0; i < page.entries; ++i) {
            const Word* from = entry(page, i);
            if (threshold > 0 && !survives(from)) continue;
            for (size_t j = 0; j < new_shape.words; ++j) into[j] = j < shape.words ? from[j] : 0;
            Word* new_ways = into + new_shape.words;
            for (size_t j = 0; j < new_shape.limbs; ++j)
                new_ways[j] = j < shape.limbs ? from[shape.words + j] : 0;
            if (seed && ways(from) < threshold)
                from_double(threshold, new_ways + low_limbs(), new_shape.limbs - low_limbs());
            into += stride(new_shape);
        }
        return {buffer.data(), into};
    }

private:
    const Word* entry(const Page& page, size_t number) const {
        return page.words.get() + number * stride(shape);
    }
    // Thresholds are doubles, so they leave out the lowest limbs of very long numbers.
    size_t low_limbs() const { return shape.limbs - std::min<size_t>(shape.limbs, 14); }
    double ways(const Word* entry) const {
        return to_double(entry + shape.words + low_limbs(), shape.limbs - low_limbs());
    }
    double chance(const Word* entry, Word salt) const {
        const Word mixed = hash(entry, shape.words, salt);
        return double(hash(&mixed, 1, salt) >> 11) * 0x1p-53;
    }
    // The ways, with ties broken.
    double rank(const Word* entry) const { return ways(entry) * (1 + chance(entry, 1) * 0x1p-16); }

    bool survives(const Word* entry) const {
        return seed ? ways(entry) > chance(entry, *seed) * threshold : rank(entry) >= threshold;
    }

    double top_threshold(double width, uint64_t states) const {
        std::vector<double> sample;
        size_t place = 0;
        for (const Page& page : pages) {
            for (; place < page.entries; place += size_t(states / sample_size + 1))
                sample.push_back(rank(entry(page, place)));
            place -= page.entries;
        }
        const size_t n = size_t(width * double(sample.size()) / double(states));
        const auto nth = sample.begin() + (std::max<size_t>(n, 1) - 1);
        std::nth_element(sample.begin(), nth, sample.end(), std::greater<>());
        return *nth;
    }

    // It samples by hash and adds whole numbers, so that the order of the states plays no part, and
    // the plain twin finds the same threshold.
    double fair_threshold(double width, double states) const {
        std::vector<double> sample;
        for (const Page& page : pages)
            for (size_t i = 0; i < page.entries; ++i)
                if (states <= sample_size || chance(entry(page, i), 1) * states < sample_size)
                    sample.push_back(ways(entry(page, i)));
        double threshold = INFINITY;
        for (int round = 0; round < 8; ++round) {
            double sum = 0;
            for (const double ways : sample) sum += std::min(ways, threshold);
            threshold = std::ceil(sum * states / (width * double(sample.size())));
        }
        return threshold;
    }
};
