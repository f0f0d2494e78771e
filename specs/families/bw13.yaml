description: Brezing-Weng curves of embedding degree 13
k: 13
D: 3
p: (x^28 - x^27 + x^26 - x^15 - 2x^14 - x^13 + x^2 + 2x + 1)/3
r: x^24 + x^23 - x^21 - x^20 + x^18 + x^17 - x^15 - x^14 + x^12 - x^10 - x^9 + x^7 + x^6 - x^4 - x^3 + x + 1
t: -x^14 + x + 1
pairing:
  vector: [x^2, -x, 1]
  power: 3
  hard_part: |
    c = x^2 - x + 1
    g = (x + p) * (x^3 - p^3) * (x^6 + p^6)
    return ((c*(x^14 + x^2*p^12 - x) - 3x^2)*g + c*p^11 - 3p^12) * (x - p - 1)*p
