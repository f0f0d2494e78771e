description: Freeman-Scott-Teske curves of embedding degree 22 (construction 6.6)
k: 22
D: 3
p: (x^28 - 2x^25 + x^22 - x^17 + 2x^14 - x^11 + x^6 + x^3 + 1)/3
r: x^20 + x^19 - x^17 - x^16 + x^14 + x^13 - x^11 - x^10 - x^9 + x^7 + x^6 - x^4 - x^3 + x + 1
t: x^3 + 1
pairing:
  vector: [x^2, 0, 0, 0, -x, 0, 0, 0, 1]
  power: 3x^2 + 3x
  hard_part: (x^3 - 1)^2*((x^10*(x + p^4) + x*p^7 - 1)*(x^3 + p)*(x^6 + p^2) - x^10*p^7) + 3*(x + p^4)
