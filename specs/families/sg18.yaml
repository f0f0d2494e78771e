description: Scott-Guillevic curves of embedding degree 18
k: 18
D: 3
p: 243x^10 - 162x^8 + 81x^7 + 27x^6 - 54x^5 + 9x^4 + 9x^3 - 3x^2 + 1
r: 27x^6 + 9x^3 + 1
t: 3x^2 + 1
pairing:
  vector: [x, 0, 1, x]
  power: 1
  hard_part: |
    w = 1 - 3x*p + p^3
    return (3x^2 - 1)^2*((p^2 + 3p*x^2 + 9x^4 + 3x)*w - 3p^2) + w
