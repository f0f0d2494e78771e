description: Scott-Guillevic curves of embedding degree 54
k: 54
D: 3
p: 59049x^20 + 59049x^19 + 19683x^18 + 729x^11 + 972x^10 + 243x^9 + 3x^2 + 3x + 1
r: 19683x^18 + 243x^9 + 1
t: 243x^10 + 1
pairing:
  vector: [x, 0, 0, 0, 0, 0, 0, 0, 0, x, 1]
  power: 1
