description: Barreto-Lynn-Scott curves of embedding degree 27
k: 27
D: 3
p: (x^20 - 2x^19 + x^18 + x^11 - 2x^10 + x^9 + x^2 + x + 1)/3
r: (x^18 + x^9 + 1)/3
t: x + 1
pairing:
  vector: [x, -1]
  power: 1
  hard_part: (x - 1)^2*(p^2 + p*x + x^2)*(p^6 + p^3*x^3 + x^6)*(p^9 + x^9 + 1) + 3
