description: Gasnier-Guillevic curves of embedding degree 22
k: 22
D: 7
p: (x^24 - x^23 + 2x^22 + 67x^13 + 94x^12 + 134x^11 + 2048x^2 + 5197x + 4096)/7406
r: (x^20 - x^19 - x^18 + 3x^17 - x^16 - 5x^15 + 7x^14 + 3x^13 - 17x^12 + 11x^11 + 23x^10 + 22x^9 - 68x^8 + 24x^7
   + 112x^6 - 160x^5 - 64x^4 + 384x^3 - 256x^2 - 512x + 1024)/529
t: (x^12 + 45x + 46)/46
pairing:
  vector: [x^2, -x, 2]
  power: 1
