// The sides' colours, in the terminal's order. White letters can be read on each.

const COLOURS = "#c5372f #1f6cc4 #a56a00 #2b8236 #7d4cc9 #0b7c8a #8c4a2a #c13a86".split(" ");

export const colourOf = (side) => COLOURS[side] ?? `hsl(${(side * 137) % 360} 45% 36%)`;
