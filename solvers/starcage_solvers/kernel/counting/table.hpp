// Where the entries of a stage arrive, and those with equal states are merged.
//
// One large hash table would miss the cache for every entry. So entries wait in the pages of many
// shards, and a shard is merged now and then, in a hash table that fits the cache.
#pragma once

#include <numeric>
#include <utility>

#include "counting/entry.hpp"

struct alignas(64) Shard {
    std::vector<Page> pages;
    size_t merged = 0;  // The first so many pages have distinct states.
    std::mutex busy;
};

struct Table {
    const Shape shape;
    const std::vector<Word> fleeting;  // States that differ only in these bits stay together.
    std::vector<Shard> shards;         // Their number is a power of two.
    std::atomic<size_t> pages{0};

    Table(Shape shape, size_t shard_count, const std::vector<Word>& fleeting)
        : shape(shape), fleeting(fleeting), shards(shard_count) {}

    // Its low bits choose a shard, and its high bits a place in it.
    template <class S>
    Word group_hash(S shape, const Word* state) const {
        return hash(shape.words, 0, [&](size_t i) { return state[i] & ~fleeting[i]; });
    }

    size_t page_entries() const { return Pool::page_words / (shape.words + shape.limbs); }
};

// One thread's access to a table.
class Writer {
    struct Room {
        Word *next = nullptr, *end = nullptr;
    };
    static constexpr size_t least_waiting = 64;  // Pages that are worth a merge.
    Table& table;
    Pool& pool;
    const size_t page_entries;
    std::vector<Pool::Loan> open;  // A page for each shard,
    std::vector<Room> rooms;       // and what is left of it.
    std::vector<Word> distinct;    // The entries of the shard that is being merged.
    std::vector<uint32_t> slots;   // Their numbers, from 1.
    std::vector<uint32_t> order;

public:
    Writer(Table& table, Pool& pool)
        : table(table),
          pool(pool),
          page_entries(table.page_entries()),
          open(table.shards.size()),
          rooms(open.size()) {}

    // Throws std::bad_alloc if there is no room.
    template <class S>
    void write(S shape, const Word* entry) {
        const size_t shard = table.group_hash(shape, entry) & (rooms.size() - 1);
        Room& room = rooms[shard];
        if (room.next == room.end) turn_page(shape, shard);
        for (size_t i = 0; i < shape.words + shape.limbs; ++i) room.next[i] = entry[i];
        room.next += shape.words + shape.limbs;
        prefetch(room.next + 12);
    }

    void hand_in(size_t shard) {
        if (!open[shard]) return;
        const size_t words = rooms[shard].next - &open[shard][0];
        table.shards[shard].pages.push_back(
            {std::move(open[shard]), words / (table.shape.words + table.shape.limbs)});
        rooms[shard] = {};
    }

    template <class S>
    void merge(S shape, Shard& shard) {
        if (shard.merged == shard.pages.size()) return;
        const size_t stride = shape.words + shape.limbs;
        const size_t count = gather_distinct(shape, shard.pages);
        sort_by_group(shape, count);
        shard.merged = (count + page_entries - 1) / page_entries;
        table.pages -= shard.pages.size() - shard.merged;
        shard.pages.resize(shard.merged);
        for (size_t i = 0; i < shard.merged; ++i)
            shard.pages[i].entries = std::min(page_entries, count - i * page_entries);
        const uint32_t* number = order.data();
        for (Page& page : shard.pages)
            for (size_t i = 0; i < page.entries; ++i, ++number)
                for (size_t j = 0; j < stride; ++j)
                    page.words[i * stride + j] = distinct[*number * stride + j];
    }

private:
    template <class S>
    void turn_page(S shape, size_t number) {
        Shard& shard = table.shards[number];
        std::lock_guard lock(shard.busy);
        hand_in(number);
        const size_t waiting = shard.pages.size() - shard.merged;
        if (pool.is_tight() ? 4 * waiting > shard.merged
                            : waiting > 4 * shard.merged + least_waiting)
            merge(shape, shard);
        // The rest is for the next stage, which frees these pages only as it reads them.
        if (8 * table.pages >= 7 * pool.capacity) throw std::bad_alloc();
        Word* first = &(open[number] = pool.take())[0];
        rooms[number] = {first, first + page_entries * (shape.words + shape.limbs)};
        ++table.pages;
    }

    template <class S>
    size_t gather_distinct(S shape, const std::vector<Page>& pages) {
        const size_t stride = shape.words + shape.limbs, most = pages.size() * page_entries;
        size_t slot_count = 64, count = 0;
        while (slot_count < 2 * most) slot_count *= 2;
        if (slot_count > UINT32_MAX) throw std::bad_alloc();
        slots.assign(slot_count, 0);
        if (distinct.size() < most * stride) distinct = std::vector<Word>(most * stride);
        for (const Page& page : pages) {
            const Word* entry = &page.words[0];
            for (const Word* end = entry + page.entries * stride; entry < end; entry += stride)
                count += insert(shape, entry, count);
        }
        return count;
    }

    // A counting sort, by a hash that few groups share.
    template <class S>
    void sort_by_group(S shape, size_t count) {
        const auto key = [&](size_t number) {
            const Word* entry = &distinct[number * (shape.words + shape.limbs)];
            return size_t((table.group_hash(shape, entry) >> 32) * (2 * count) >> 32);
        };
        slots.assign(2 * count + 1, 0), order.resize(count);
        for (size_t number = 0; number < count; ++number) ++slots[key(number) + 1];
        std::partial_sum(slots.begin(), slots.end(), slots.begin());
        for (size_t number = 0; number < count; ++number)
            order[slots[key(number)]++] = uint32_t(number);
    }

    // Says whether the state is new.
    template <class S>
    bool insert(S shape, const Word* entry, size_t count) {
        const size_t stride = shape.words + shape.limbs;
        for (size_t place = hash(entry, shape.words, 0) >> 32;; ++place) {
            uint32_t& slot = slots[place & (slots.size() - 1)];
            if (!slot) {
                slot = uint32_t(count + 1);
                for (size_t i = 0; i < stride; ++i) distinct[count * stride + i] = entry[i];
                return true;
            }
            Word* known = &distinct[(slot - 1) * stride];
            Word difference = 0;
            for (size_t i = 0; i < shape.words; ++i) difference |= known[i] ^ entry[i];
            if (difference) continue;
            add(known + shape.words, entry + shape.words, shape.limbs);
            return false;
        }
    }
};
