description: Kachisa-Schaefer-Scott curves of embedding degree 32
k: 32
D: 1
p: (x^18 - 6x^17 + 13x^16 + 57120x^10 - 344632x^9 + 742560x^8 + 815730721x^2 - 4948305594x + 10604499373)/2970292
r: (x^16 + 57120x^8 + 815730721)/93190709028482
t: (-2x^9 - 56403x + 3107)/3107
pairing:
  vector: [x, -3, 0, 0, 0, 0, 0, 0, 0, 2]
  power: 1
