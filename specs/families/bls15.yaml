description: Barreto-Lynn-Scott curves of embedding degree 15
k: 15
D: 3
p: (x^12 - 2x^11 + x^10 + x^7 - 2x^6 + x^5 + x^2 + x + 1)/3
r: x^8 - x^7 + x^5 - x^4 + x^3 - x + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 3
  hard_part: |
    l7 = 1
    l6 = x*l7 - 1
    l5 = x*l6
    l4 = x*l5 + 1
    l3 = x*l4 - 1
    l2 = x*l3 + 1
    l1 = x*l2
    l0 = x*l1 - 1
    return (x - 1)*(x^3 - 1)*(l0 + l1*p + l2*p^2 + l3*p^3 + l4*p^4 + l5*p^5 + l6*p^6 + l7*p^7) + 3
