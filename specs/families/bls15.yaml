description: Barreto-Lynn-Scott curves of embedding degree 15
k: 15
D: 3
p: (x^12 - 2x^11 + x^10 + x^7 - 2x^6 + x^5 + x^2 + x + 1)/3
r: x^8 - x^7 + x^5 - x^4 + x^3 - x + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 3
  hard_part: (x - 1)^2 * (x^5 + p^5 + 1) * (x^4 + x^3*p + x^2*p^2 + x*p^3 + p^4) + 3
