description: Barreto-Lynn-Scott curves of embedding degree 21
k: 21
D: 3
p: (x^16 - 2x^15 + x^14 + x^9 - 2x^8 + x^7 + x^2 + x + 1)/3
r: x^12 - x^11 + x^9 - x^8 + x^6 - x^4 + x^3 - x + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 3
  hard_part: |
    l11 = 1
    l10 = x*l11 - 1
    l9 = x*l10
    l8 = x*l9 + 1
    l7 = x*l8 - 1
    l6 = x*l7
    l5 = x*l6 + 1
    l4 = x*l5
    l3 = x*l4 - 1
    l2 = x*l3 + 1
    l1 = x*l2
    l0 = x*l1 - 1
    return (x - 1)*(x^3 - 1)*(l0 + l1*p + l2*p^2 + l3*p^3 + l4*p^4 + l5*p^5 + l6*p^6 + l7*p^7 + l8*p^8 + l9*p^9 + l10*p^10 + l11*p^11) + 3
