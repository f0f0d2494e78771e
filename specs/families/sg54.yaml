description: Scott-Guillevic curves of embedding degree 54
k: 54
D: 3
p: 59049x^20 + 59049x^19 + 19683x^18 + 729x^11 + 972x^10 + 243x^9 + 3x^2 + 3x + 1
r: 19683x^18 + 243x^9 + 1
t: 243x^10 + 1
pairing:
  vector: [x, 0, 0, 0, 0, 0, 0, 0, 0, x, 1]
  power: x
  hard_part: |
    w = 2p^9 - 1
    g = (1 + x*w*p^8 - 3x^2*p^16) * (1 + 3x^3*(p^9 + 1)*p^6 + 27x^6*p^21)
    return (((3*(x^2 + x) + 1)*(81x^9*w + p^18) + x*w)*g*p^8 + 1) * p^19
