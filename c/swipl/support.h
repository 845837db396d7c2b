/* The search's one call back into Prolog. The module lamarck_support must have been loaded. */
#ifndef LAMARCK_SWIPL_SUPPORT_H
#define LAMARCK_SWIPL_SUPPORT_H

#include "swipl/glue.h"

/* Appends to `genes` up to `per_atom` distinct random support sets of each of `atoms` (which are
   all in `proved`), as gene indices, each set ended by UINT32_MAX. Deterministic in `seed`. Returns
   the work done, in atoms visited. */
uint64_t derive_supports(atom_t model_handle, const limb *proved, const limb *possible,
                         const uint32_t *atoms, size_t count, uint32_t per_atom, uint64_t seed,
                         pool *owner, u32_vector *genes);

#endif
