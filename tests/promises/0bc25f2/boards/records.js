const jumps = [{from: 3, to: 22}, {from: 47, to: 26, type: "snake"}];
