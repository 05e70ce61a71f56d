// Cuts the fonts that are too large to send whole down to the characters that an essay can use.
import { readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";

const { folder } = JSON.parse(process.argv[2]);

const span = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i)).join("");

const ascii = span(0x20, 0x7e);
const greek = span(0x391, 0x3a9) + span(0x3b1, 0x3c9);
const scripts = `¹²³${span(0x2070, 0x208e)}ᵀᵏᵗᵢⱼₖₙₜ`;
const symbols = "←↑→↓↔↦⇒⇐⇔−±×÷·⋅∘∗≈≠≤≥≪≫≡∼∝∞√∈∉⊂⊆∪∩∅∀∃∣∥′″…⋯⋮⋱✓";
const operators = "∑∏∫∂⌊⌋⌈⌉⟨⟩‖⊤⊗⊙ℓℕℙℝ𝔼𝟏𝟎𝟙¯ˆ˜‾⏞⏟\u00a0\u0302\u0303\u0304\u20d7\u2061\u2062";
// Browsers draw a one-letter identifier from Unicode's italic alphabets, whose h lives apart.
const italics = `ℎ${span(0x1d434, 0x1d467)}${span(0x1d6e2, 0x1d71b)}`;
const bold = span(0x1d400, 0x1d433);

const math = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";
const variable = (name) => `@fontsource-variable/${name}/files/${name}-latin-wght-normal.woff2`;
const latin = `${ascii}${span(0xa0, 0xff)}–—‘’“”`;
const cuts = {
  "math.woff2": [math, ascii + greek + symbols + operators + italics + bold],
  "symbols.woff2": [math, greek + scripts + symbols],
  // For preview.png, whose renderer reads neither WOFF nor a variable weight.
  "serif.ttf": [variable("source-serif-4"), latin, { wght: 600 }],
  "sans.ttf": [variable("source-sans-3"), latin, { wght: 600 }],
};

for (const [name, [source, characters, variationAxes]] of Object.entries(cuts)) {
  const font = await readFile(`node_modules/${source}`);
  const targetFormat = name.endsWith(".ttf") ? "sfnt" : "woff2";
  const cut = await subsetFont(font, characters, { targetFormat, variationAxes });
  await writeFile(`${folder}/out/${name}`, cut);
}
