/* Symmetric 3 by 3 matrices, one to a lane. */
#ifndef PL_ROPE_SOLVER_SYMMETRIC_H
#define PL_ROPE_SOLVER_SYMMETRIC_H

#include "base/wide.h"

typedef struct pl_symmetric {
    wide xx, yy, zz, xy, xz, yz;
} pl_symmetric;

PL_INLINE pl_symmetric sym_isotropic(wide k)
{
    return (pl_symmetric){k, k, k, w_zero(), w_zero(), w_zero()};
}

PL_INLINE pl_symmetric sym_add(pl_symmetric a, pl_symmetric b)
{
    return (pl_symmetric){w_add(a.xx, b.xx), w_add(a.yy, b.yy), w_add(a.zz, b.zz),
                          w_add(a.xy, b.xy), w_add(a.xz, b.xz), w_add(a.yz, b.yz)};
}

PL_INLINE pl_symmetric sym_add_scaled(pl_symmetric a, pl_symmetric b, wide s)
{
    return (pl_symmetric){w_add_mul(a.xx, b.xx, s), w_add_mul(a.yy, b.yy, s),
                          w_add_mul(a.zz, b.zz, s), w_add_mul(a.xy, b.xy, s),
                          w_add_mul(a.xz, b.xz, s), w_add_mul(a.yz, b.yz, s)};
}

/* a + s·v·vᵀ */
PL_INLINE pl_symmetric sym_add_outer(pl_symmetric a, wide3 v, wide s)
{
    wide3 u = w3_scale(v, s);
    return (pl_symmetric){w_add_mul(a.xx, u.x, v.x), w_add_mul(a.yy, u.y, v.y),
                          w_add_mul(a.zz, u.z, v.z), w_add_mul(a.xy, u.x, v.y),
                          w_add_mul(a.xz, u.x, v.z), w_add_mul(a.yz, u.y, v.z)};
}

PL_INLINE wide3 sym_times(pl_symmetric a, wide3 v)
{
    return w3(w3_dot(w3(a.xx, a.xy, a.xz), v), w3_dot(w3(a.xy, a.yy, a.yz), v),
              w3_dot(w3(a.xz, a.yz, a.zz), v));
}

#endif
