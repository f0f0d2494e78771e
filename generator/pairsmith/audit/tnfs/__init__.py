"""A simulation of the tower number field sieve in GF(p^k).

It follows section 2.6 of Aranha, Fotiadis and Guillevic, "A short-list of pairing-friendly curves resistant to the
Special TNFS algorithm at the 192-bit security level". With n = deg h and kappa = k/n, an attack is a base field
Q[y]/(h), a pair P(U), Q(U) with a common root modulo p, and a link phi(x, U) of degree kappa in x. The two number
fields are those of f = Res_U(P, phi) and g = Res_U(Q, phi).
"""
