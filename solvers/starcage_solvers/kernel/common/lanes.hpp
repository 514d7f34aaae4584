// Several numbers that go through the same sums, in one vector instruction.
#pragma once

#include <cstring>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

// Compiles a function twice, and lets the processor choose. Both give the same results.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define WIDE_VECTORS
#endif

class alignas(32) Lanes {
#ifdef __GNUC__
    typedef float Floats __attribute__((vector_size(32)));
    Lanes(const Floats& floats) : floats(floats) {}
#else
    using Floats = float;
#endif
    Floats floats;

public:
    static constexpr int COUNT = sizeof(Floats) / sizeof(float);

    Lanes(float each = 0) : floats(Floats{} + each) {}
    // The default copies go in halves, and the next read of the whole then has to wait.
    Lanes(const Lanes& other) : floats(other.floats) {}
    void operator=(const Lanes& other) { floats = other.floats; }

    template <class OfLane>
    static Lanes of(OfLane of_lane) {
        float each[COUNT];
        for (int lane = 0; lane < COUNT; ++lane) each[lane] = of_lane(lane);
        Lanes lanes;
        std::memcpy(&lanes.floats, each, sizeof each);
        return lanes;
    }
    float operator[](int lane) const { return reinterpret_cast<const float*>(&floats)[lane]; }

    void operator+=(const Lanes& other) { floats += other.floats; }
    void operator*=(const Lanes& other) { floats *= other.floats; }
    friend Lanes operator+(const Lanes& a, const Lanes& b) { return a.floats + b.floats; }
    friend Lanes operator-(const Lanes& a, const Lanes& b) { return a.floats - b.floats; }
    friend Lanes operator*(const Lanes& a, const Lanes& b) { return a.floats * b.floats; }
    friend Lanes operator/(const Lanes& a, const Lanes& b) { return a.floats / b.floats; }
    friend Lanes max(const Lanes& a, const Lanes& b) {
        return a.floats > b.floats ? a.floats : b.floats;
    }
    friend Lanes min(const Lanes& a, const Lanes& b) {
        return a.floats < b.floats ? a.floats : b.floats;
    }
};

// While this lives, numbers too small for a float are 0. Intel's processors crawl through them.
struct FlushToZero {
#ifdef __SSE2__
    const unsigned before = _mm_getcsr();
    FlushToZero() { _mm_setcsr(before | _MM_FLUSH_ZERO_ON); }
    ~FlushToZero() { _mm_setcsr(before); }
#endif
};
