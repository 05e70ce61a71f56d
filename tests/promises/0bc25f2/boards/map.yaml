ladders:
  3: 22
chutes:
  47: 26
