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
    size_t merged = 0;        // The first so many pages have distinct states,
    std::vector<Word> total;  // and so many ways.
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
    std::vector<Pool::Loan> open;    // A page for each shard,
    std::vector<Room> rooms;         // and what is left of it.
    std::vector<Word> distinct;      // The entries of the shard that is being merged.
    std::vector<uint32_t> slots;     // Their numbers, from 1.
    std::vector<uint32_t> group_of;  // For each of them.
    std::vector<uint32_t> group_hashes, group_places;  // For each group.

public:
    static constexpr size_t batch = 64;  // The most entries in one write.

    Writer(Table& table, Pool& pool)
        : table(table),
          pool(pool),
          page_entries(table.page_entries()),
          open(table.shards.size()),
          rooms(open.size()) {}

    // Throws std::bad_alloc if there is no room.
    template <class S>
    void write(S shape, const Word* entry, size_t count) {
        size_t shards[batch];  // Found first, so that the hashes need not wait for the writes.
        for (size_t i = 0; i < count; ++i)
            shards[i] = table.group_hash(shape, entry + i * stride(shape)) & (rooms.size() - 1);
        for (size_t number = 0; number < count; ++number, entry += stride(shape)) {
            const size_t shard = shards[number];
            Room& room = rooms[shard];
            if (room.next == room.end) turn_page(shape, shard);
            for (size_t i = 0; i < stride(shape); ++i) room.next[i] = entry[i];
            room.next += stride(shape);
            prefetch(room.next + 12);
        }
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
        const size_t count = gather_distinct(shape, shard.pages);
        place_groups(count);
        shard.total.assign(shape.limbs, 0);
        shard.merged = (count + page_entries - 1) / page_entries;
        table.pages -= shard.pages.size() - shard.merged;
        shard.pages.resize(shard.merged);
        for (size_t i = 0; i < shard.merged; ++i)
            shard.pages[i].entries = std::min(page_entries, count - i * page_entries);
        const size_t in_page = Pool::page_words / stride(shape);  // A constant, to divide by.
        for (size_t number = 0; number < count; ++number) {
            const size_t place = group_places[group_of[number]]++;
            const Word* entry = &distinct[number * stride(shape)];
            Word* into = &shard.pages[place / in_page].words[place % in_page * stride(shape)];
            for (size_t i = 0; i < stride(shape); ++i) into[i] = entry[i];
            add(shard.total.data(), entry + shape.words, shape.limbs);
        }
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

    void clear_slots(size_t entries) {
        size_t slot_count = 64;
        while (slot_count < 2 * entries) slot_count *= 2;
        if (slot_count > UINT32_MAX) throw std::bad_alloc();
        slots.assign(slot_count, 0);
    }

    template <class S>
    size_t gather_distinct(S shape, const std::vector<Page>& pages) {
        size_t most = 0, count = 0;
        for (const Page& page : pages) most += page.entries;
        clear_slots(most);
        if (group_of.size() < most) {
            distinct = std::vector<Word>(pages.size() * page_entries * stride(shape));
            group_of = std::vector<uint32_t>(pages.size() * page_entries);
        }
        for (const Page& page : pages) {
            const Page& next = (&page)[&page != &pages.back()];
            // First all hashes, so that the slots are at hand when it comes to branching on them.
            Word hashes[Pool::page_words / 2];
            for (size_t i = 0; i < page.entries; ++i) {
                prefetch(&next.words[i * stride(shape)]);
                hashes[i] = state_hash(shape, &page.words[i * stride(shape)]);
                prefetch(&slots[hashes[i] & (slots.size() - 1)]);
            }
            for (size_t i = 0; i < page.entries; ++i)
                count += insert(shape, &page.words[i * stride(shape)], hashes[i], count);
        }
        return count;
    }

    // Its high half is the same for a whole group.
    template <class S>
    Word state_hash(S shape, const Word* state) const {
        const Word of_group = table.group_hash(shape, state);
        Word rest = 0;
        for (size_t i = 0; i < shape.words; ++i) rest = 3 * rest + (state[i] & table.fleeting[i]);
        return of_group ^ (of_group ^ hash(&rest, 1, 0)) >> 32;
    }

    // Says whether the state is new. If so, `group_of` gets a hash of its group.
    template <class S>
    bool insert(S shape, const Word* entry, Word hash, size_t count) {
        for (size_t place = size_t(hash);; ++place) {
            uint32_t& slot = slots[place & (slots.size() - 1)];
            if (!slot) {
                slot = uint32_t(count + 1);
                group_of[count] = uint32_t(hash >> 32);
                for (size_t i = 0; i < stride(shape); ++i)
                    distinct[count * stride(shape) + i] = entry[i];
                return true;
            }
            Word* known = &distinct[(slot - 1) * stride(shape)];
            Word difference = 0;
            for (size_t i = 0; i < shape.words; ++i) difference |= known[i] ^ entry[i];
            if (difference) continue;
            add(known + shape.words, entry + shape.words, shape.limbs);
            return false;
        }
    }

    // Turns the hashes in `group_of` into numbers, from 1, and finds where each group starts.
    void place_groups(size_t count) {
        clear_slots(count);
        group_hashes.resize(count + 1), group_places.assign(count + 1, 0);
        uint32_t groups = 0;
        for (size_t number = 0; number < count; ++number) {
            // An empty slot seems to match too, which saves a branch that can't be predicted.
            const uint32_t hash = group_hashes[0] = group_hashes[groups + 1] = group_of[number];
            size_t place = hash;
            while (group_hashes[slots[place &= slots.size() - 1]] != hash) ++place;
            const uint32_t is_new = !slots[place];
            groups += is_new;
            ++group_places[group_of[number] = slots[place] |= groups & -is_new];
        }
        std::exclusive_scan(&group_places[0], &group_places[groups] + 1, &group_places[0], 0u);
    }
};
