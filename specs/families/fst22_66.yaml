description: Freeman-Scott-Teske curves of embedding degree 22 (construction 6.6)
k: 22
D: 3
p: (x^28 - 2x^25 + x^22 - x^17 + 2x^14 - x^11 + x^6 + x^3 + 1)/3
r: x^20 + x^19 - x^17 - x^16 + x^14 + x^13 - x^11 - x^10 - x^9 + x^7 + x^6 - x^4 - x^3 + x + 1
t: x^3 + 1
pairing:
  vector: [x^2, 0, 0, 0, -x, 0, 0, 0, 1]
  power: 3x*(x + 1)
  hard_part: |
    g = (x^13 + x^4*p^3 - x^2)*(x + p^4)*(x^6 + x^3*p + p^2) + x^2*p^6 + x*p^10 - p^3
    return (x^3 - 1)^2 * g + 3*(x + p^4)
