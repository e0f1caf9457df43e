#include "base/cpu.h"

#include "plumb/world.h"

#ifdef _MSC_VER
#include <intrin.h>
#endif

#if defined(PL_CPU_X64)

#include <xmmintrin.h>

static bool has_avx2(void)
{
#ifdef _MSC_VER
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    bool system_saves_registers = (basic[2] & (1 << 27)) && (_xgetbv(0) & 6) == 6;
    return system_saves_registers && (extended[1] & (1 << 5));
#else
    return __builtin_cpu_supports("avx2");
#endif
}

bool pl_cpu_runs(uint32_t simd)
{
    return simd == PLUMB_SIMD_SCALAR || simd == PLUMB_SIMD_SSE2 ||
           (simd == PLUMB_SIMD_AVX2 && has_avx2());
}

uint64_t pl_float_mode_enter(void)
{
    enum { DENORMALS_ARE_ZERO = 0x40, NO_TRAPS = 0x1F80, FLUSH_TO_ZERO = 0x8000 };
    uint64_t previous = _mm_getcsr();
    _mm_setcsr(DENORMALS_ARE_ZERO | NO_TRAPS | FLUSH_TO_ZERO);
    return previous;
}

void pl_float_mode_leave(uint64_t previous) { _mm_setcsr((unsigned)previous); }

#elif defined(PL_CPU_ARM64)

bool pl_cpu_runs(uint32_t simd) { return simd == PLUMB_SIMD_SCALAR || simd == PLUMB_SIMD_NEON; }

static uint64_t read_mode(void)
{
#ifdef _MSC_VER
    return (uint64_t)_ReadStatusReg(ARM64_FPCR);
#else
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
#endif
}

static void write_mode(uint64_t mode)
{
#ifdef _MSC_VER
    _WriteStatusReg(ARM64_FPCR, (__int64)mode);
#else
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#endif
}

uint64_t pl_float_mode_enter(void)
{
    enum { FLUSH_TO_ZERO = 1 << 24 };
    uint64_t previous = read_mode();
    write_mode(FLUSH_TO_ZERO);
    return previous;
}

void pl_float_mode_leave(uint64_t previous) { write_mode(previous); }

#else

bool pl_cpu_runs(uint32_t simd) { return simd == PLUMB_SIMD_SCALAR; }
uint64_t pl_float_mode_enter(void) { return 0; }
void pl_float_mode_leave(uint64_t previous) { (void)previous; }

#endif
