/* What only the curves in characteristic 3 have. */

#if HAS_g1_triple
UNARY(g1, triple)
UNARY(g2, triple)
#endif
