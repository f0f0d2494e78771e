description: Freeman-Scott-Teske curves of embedding degree 28 (construction 6.4)
k: 28
D: 1
p: (x^16 - 2x^15 + x^14 + x^2 + 2x + 1)/4
r: x^12 - x^10 + x^8 - x^6 + x^4 - x^2 + 1
t: x + 1
pairing:
  vector: [x, -1]
  power: 1
  hard_part: (x - 1)^2/4 * (x + p) * ((x^10 + x^6*p^4 + x^2*p^8)*(x^2 + p^2) + p^12) + 1
