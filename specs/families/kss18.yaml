description: Kachisa-Schaefer-Scott curves of embedding degree 18
k: 18
D: 3
p: (x^8 + 5x^7 + 7x^6 + 37x^5 + 188x^4 + 259x^3 + 343x^2 + 1763x + 2401)/21
r: (x^6 + 37x^3 + 343)/343
t: (x^4 + 16x + 7)/7
pairing:
  vector: [1, 0, x, 2]
  power: (3x^2)/49
  hard_part: |
    c = x^2 + 5x + 7
    l5 = x^2*c + 3
    l4 = -3x*l5 - 49*c
    l3 = 2x^2*l5 + 35x*c
    l1 = 2*l4 + x*l5
    l0 = 2*l3 + x*l4
    l2 = -x*l0 + 2*l5
    return l0 + l1*p + l2*p^2 + l3*p^3 + l4*p^4 + l5*p^5
