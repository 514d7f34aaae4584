// The hash table of a count: from a state to the number of ways to reach it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef _MSC_VER
#include <intrin.h>
#endif

using Word = uint64_t;

// An entry is a state of some words, then a count of some limbs. A count of 0 marks a free slot.
struct Shape {
    size_t words, limbs;
};

// The commonest shapes are compiled apart, so that their loops unroll.
template <size_t Words, size_t Limbs>
struct FixedShape {
    static constexpr size_t words = Words, limbs = Limbs;
};

inline void add(Word* sum, const Word* term, size_t limbs) {
    Word carry = 0;
    for (size_t i = 0; i < limbs; ++i) {
        const Word part = term[i] + carry;
        sum[i] += part;
        carry = (part < carry) | (sum[i] < part);
    }
}

inline bool is_zero(const Word* number, size_t limbs) {
    Word any = 0;
    for (size_t i = 0; i < limbs; ++i) any |= number[i];
    return !any;
}

inline Word hash(const Word* state, size_t words, Word salt) {
    for (size_t i = 0; i < words; ++i) {
        salt = (salt ^ state[i]) * 0x9e3779b97f4a7c15;
        salt = (salt ^ salt >> 32) * 0xd6e8feb86659fd93;
        salt ^= salt >> 32;
    }
    return salt;
}

inline void prefetch([[maybe_unused]] const Word* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address, 1);
#elif defined(_M_X64)
    _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0);
#endif
}

// Zeroed memory. Linux is asked directly: it has huge pages, and malloc keeps what is freed.
struct Release {
    size_t mapped;
    void operator()(Word* memory) const {
#ifdef __linux__
        if (mapped) return void(munmap(memory, mapped));
#endif
        std::free(memory);
    }
};
using Block = std::unique_ptr<Word[], Release>;

constexpr size_t huge_page = 1 << 21;

inline Block zeroed(size_t words) {
#ifdef __linux__
    if (size_t bytes = words * sizeof(Word); bytes >= 1 << 16) {
        if (bytes > huge_page) bytes += (0 - bytes) % huge_page;
        void* memory =
            mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) throw std::bad_alloc();
        madvise(memory, bytes, MADV_HUGEPAGE);
        return Block(static_cast<Word*>(memory), {bytes});
    }
#endif
    void* memory = std::calloc(words, sizeof(Word));
    if (!memory) throw std::bad_alloc();
    return Block(static_cast<Word*>(memory), {0});
}

// One part of a table. Shards lock and grow one by one, so no thread waits long.
struct alignas(64) Shard {
    Block slots{nullptr, {0}};
    size_t capacity = 0, size = 0;
    size_t first_capacity = 0, last_capacity = 0;
    std::vector<Word> total;  // The sum of the counts.
    std::mutex busy;

    // Adds the entries' counts to their states. Throws std::bad_alloc if they might not fit.
    template <class S>
    void merge(S shape, Word salt, const Word* entries, size_t count) {
        constexpr size_t ahead = 16;
        const size_t stride = shape.words + shape.limbs;
        std::lock_guard lock(busy);
        while (4 * (size + count) > 3 * capacity && capacity < last_capacity) grow(shape, salt);
        if (8 * (size + count) > 7 * capacity) throw std::bad_alloc();
        size_t homes[ahead];
        for (size_t i = 0; i < count + ahead; ++i) {
            if (i >= ahead) {
                const Word* entry = entries + (i - ahead) * stride;
                size += insert(shape, entry, homes[i % ahead]);
                add(total.data(), entry + shape.words, shape.limbs);
            }
            if (i < count) {
                homes[i % ahead] = home(shape, salt, entries + i * stride);
                prefetch(&slots[homes[i % ahead] * stride]);
                prefetch(&slots[std::min(homes[i % ahead] + 2, capacity) * stride - 1]);
            }
        }
    }

private:
    template <class S>
    size_t home(S shape, Word salt, const Word* state) const {
        return size_t((hash(state, shape.words, salt) >> 32) * capacity >> 32);
    }

    // Says whether the state is new.
    template <class S>
    bool insert(S shape, const Word* entry, size_t place) {
        const size_t stride = shape.words + shape.limbs;
        for (;; place = place + 1 == capacity ? 0 : place + 1) {
            Word* slot = &slots[place * stride];
            Word difference = 0;
            for (size_t i = 0; i < shape.words; ++i) difference |= slot[i] ^ entry[i];
            const bool vacant = is_zero(slot + shape.words, shape.limbs);
            if (difference && !vacant) continue;
            for (size_t i = 0; i < shape.words; ++i) slot[i] = entry[i];
            add(slot + shape.words, entry + shape.words, shape.limbs);
            return vacant;
        }
    }

    template <class S>
    void grow(S shape, Word salt) {
        const size_t stride = shape.words + shape.limbs, old_capacity = capacity;
        const size_t wanted = std::min(std::max(2 * capacity, first_capacity), last_capacity);
        Block old = zeroed(wanted * stride);
        old.swap(slots);
        capacity = wanted;
        for (size_t place = 0; place < old_capacity; ++place) {
            const Word* entry = &old[place * stride];
            if (!is_zero(entry + shape.words, shape.limbs))
                insert(shape, entry, home(shape, salt, entry));
        }
    }
};

struct Table {
    Shape shape;
    Word salt;  // With one hash for all tables, entries would arrive in order and pile up.
    std::vector<Shard> shards;

    Table(Shape shape, Word salt, size_t shard_count, uint64_t shard_bytes)
        : shape(shape), salt(salt), shards(shard_count) {
        if (shard_bytes > huge_page) shard_bytes -= shard_bytes % huge_page;
        const uint64_t fitting = shard_bytes / sizeof(Word) / (shape.words + shape.limbs);
        for (size_t i = 0; i < shard_count; ++i) {
            shards[i].total.resize(shape.limbs);
            shards[i].first_capacity = 64 + 64 * i / shard_count;  // Or all would grow at once.
            shards[i].last_capacity = size_t(std::min<uint64_t>(fitting, UINT32_MAX));
        }
    }

    uint64_t size() const {
        uint64_t size = 0;
        for (const Shard& shard : shards) size += shard.size;
        return size;
    }

    std::vector<Word> total() const {
        std::vector<Word> total(shape.limbs);
        for (const Shard& shard : shards) add(total.data(), shard.total.data(), shape.limbs);
        return total;
    }
};
