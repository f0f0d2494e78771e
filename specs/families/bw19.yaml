description: Brezing-Weng curves of embedding degree 19
k: 19
D: 3
p: (x^40 - x^39 + x^38 - x^21 - 2x^20 - x^19 + x^2 + 2x + 1)/3
r: x^36 + x^35 - x^33 - x^32 + x^30 + x^29 - x^27 - x^26 + x^24 + x^23 - x^21 - x^20 + x^18 - x^16 - x^15 + x^13
   + x^12 - x^10 - x^9 + x^7 + x^6 - x^4 - x^3 + x + 1
t: -x^20 + x + 1
pairing:
  vector: [x^2, -x, 1]
  power: 3
  hard_part: |
    c = x^2 - x + 1
    g = (x + p) * (x^3 - p^3) * (x^12 + x^6*p^6 + p^12)
    return ((c*(x^20 + x^2*p^18 - x) - 3x^2)*g + c*p^17 - 3p^18) * (x - p - 1)*p
