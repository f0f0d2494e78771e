description: Barreto-Lynn-Scott curves of embedding degree 27
k: 27
D: 3
p: (x^20 - 2x^19 + x^18 + x^11 - 2x^10 + x^9 + x^2 + x + 1)/3
r: (x^18 + x^9 + 1)/3
t: x + 1
pairing:
  vector: [x, -1]
  power: 1
  hard_part: (x - 1)^2 * (x^9 + p^9 + 1) * (x^2 + x*p + p^2) * (x^6 + x^3*p^3 + p^6) + 3
