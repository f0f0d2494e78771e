/* An example, not a vetted protocol: Boneh-Franklin encryption with x-coordinates only. */
#define X_ONLY
#include "boneh_franklin.c"
