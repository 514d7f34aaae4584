// The search for any formula: one learner, joined by others in threads while the puzzle is hard.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <mutex>
#include <string>
#include <system_error>

#include "sat/learner.hpp"

class Portfolio {
public:
    Trace trace;

    Portfolio(Formula&& whole, const Strategy& strategy, int threads)
        : formula(std::move(whole)), threads(size_t(std::clamp(threads, 1, 64))) {
        if (!team.emplace_back(formula, strategy).learns) this->threads = 1;  // Nothing to share.
    }

    Outcome next(const Deadline& deadline) {
        if (trace) team[0].trace = &trace, threads = 1;
        while (given == known.size() && known.size() < few && !exhausted) {
            settle(deadline);
            if (deadline.passed()) break;
        }
        if (given < known.size()) return current = known[given++], Outcome::found;
        if (exhausted) return Outcome::exhausted;
        return known.size() < few ? Outcome::paused : list(deadline);
    }

    const std::string& solution() const { return current; }

    Statistics statistics() const {
        Statistics total{0, 0, 0, 0, 0};
        for (const Learner& learner : team) {
            const Statistics& counts = learner.counts;
            total.decisions += counts.decisions, total.conflicts += counts.conflicts;
            total.propagations += counts.propagations, total.restarts += counts.restarts;
            *total.learned += *counts.learned;
        }
        return total;
    }

private:
    static constexpr size_t few = 8;            // Solutions that are forbidden by a clause each.
    static constexpr uint64_t head_start = 40;  // Conflicts before threads are worth starting.

    const Formula formula;
    size_t threads;
    std::deque<Learner> team;
    std::vector<std::string> known;  // The first few solutions.
    size_t given = 0;
    std::string current;
    bool exhausted = false;

    void read(const Learner& learner, std::string& ranks) const {
        ranks.resize(formula.cells);
        const Trail::Value* const values = learner.trail.values.data();
        char* const cells = ranks.data();
        if (formula.values == 2)  // By far the commonest, and compilers vectorise this.
            for (size_t cell = 0, end = ranks.size(); cell < end; cell++)
                cells[cell] = values[Formula::mark(cell)] == Trail::yes;
        else
            for (size_t cell = 0; cell < ranks.size(); cell++)
                for (cells[cell] = 0; values[formula.literal(cell, cells[cell])] != Trail::yes;)
                    cells[cell]++;
    }

    bool is_known(const std::string& ranks) const {
        return std::find(known.begin(), known.end(), ranks) != known.end();
    }

    // Searches until any learner finds a solution, or that there are no more.
    void settle(const Deadline& deadline) {
        const auto wants_help = [&] {
            return team.size() < threads && team[0].counts.conflicts >= head_start;
        };
        while (wants_help()) {
            team[0].sharing = true;
            team.push_back(team[0]);
            team.back().vary(uint32_t(team.size() - 1));
        }
        std::mutex mutex;
        std::atomic<bool> over = false;
        std::vector<std::vector<uint16_t>> post(team.size());
        const auto work = [&](size_t me) {
            Learner& learner = team[me];
            const Outcome outcome = learner.search([&] {
                if (learner.sharing) exchange(me, post, mutex);
                return over || deadline.passed() || (team.size() == 1 && wants_help());
            });
            over = true;
            std::lock_guard lock(mutex);
            exhausted |= outcome == Outcome::exhausted;
            if (outcome != Outcome::found) return;
            read(learner, current);
            if (!is_known(current)) known.push_back(current);
            learner.forbid();
        };
        std::vector<std::future<void>> helpers;
        try {
            for (size_t i = 1; i < team.size(); i++)
                helpers.push_back(std::async(std::launch::async, work, i));
        } catch (const std::system_error&) {
            // No more threads are to be had, and the first learner needs none.
        }
        work(0);
        for (auto& helper : helpers) helper.get();
        for (size_t i = 0; i < helpers.size() + 1; i++)
            team[i].inbox.insert(team[i].inbox.end(), post[i].begin(), post[i].end());
    }

    void exchange(size_t me, std::vector<std::vector<uint16_t>>& post, std::mutex& mutex) {
        Learner& learner = team[me];
        std::lock_guard lock(mutex);
        for (size_t i = 0; i < post.size(); i++)
            if (i != me)
                post[i].insert(post[i].end(), learner.outbox.begin(), learner.outbox.end());
        learner.inbox.insert(learner.inbox.end(), post[me].begin(), post[me].end());
        learner.outbox.clear();
        post[me].clear();
    }

    // Past the first few, one learner lists the rest in flat memory.
    Outcome list(const Deadline& deadline) {
        Learner& learner = team[0];
        learner.sharing = false;
        for (;;) {
            const Outcome outcome = learner.search([&] { return deadline.passed(); });
            if (outcome != Outcome::found) return outcome;
            read(learner, current);
            learner.flip();
            if (!is_known(current)) return outcome;
        }
    }
};
