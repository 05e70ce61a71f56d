import { clamp, type Surface } from "./cursor";
import { find } from "./dom";

/** An entry of a matrix, by the squares that it leads from and to. */
export interface Entry {
  from: number;
  to: number;
}

const parsed = new WeakMap<HTMLElement, { source: string; entries: string[] }>();

/** A heat map's places are its cells, row by row. Figures listen for the `entry` event. */
export const heatmaps: Surface = {
  selector: ".cells[data-entries]",
  slides: true,
  value: (map, place) => Object.values(entryAt(map, place) ?? {}),

  under(map, { clientX, clientY }) {
    const { left, top, width } = map.getBoundingClientRect();
    const side = width / squaresOf(map).length;
    return placeOf(map, Math.floor((clientY - top) / side), Math.floor((clientX - left) / side));
  },

  /** The first key press lands on the picked entry, or else on the outlined row's diagonal. */
  step(map, from, [across, down]) {
    if (from !== null) {
      const [row, column] = cellOf(map, from);
      return placeOf(map, row + down, column + across);
    }
    const picked = map.querySelector<SVGElement>(".picked")?.dataset;
    const row = Number(picked?.row ?? map.querySelector(".lit-row")?.getAttribute("y") ?? 0);
    return placeOf(map, row, Number(picked?.column ?? row));
  },

  show(map, place) {
    const entry = place === null ? null : entryAt(map, place);
    const [row, column] = cellOf(map, place ?? 0);
    const cursor = find(".cursor", map);
    cursor.hidden = !entry;
    cursor.style.cssText = `--row: ${row}; --column: ${column}; --size: ${squaresOf(map).length}`;
    map.dispatchEvent(new CustomEvent("entry", { detail: entry, bubbles: true }));
    return entry ? sentence(map, entry) : "";
  },
};

/** What Python wrote for an entry; empty if it is blank. */
export function textAt(map: HTMLElement, { from, to }: Entry): string {
  const source = map.dataset.entries ?? "";
  if (parsed.get(map)?.source !== source) parsed.set(map, { source, entries: source.split(";") });
  const squares = squaresOf(map);
  const place = squares.indexOf(from) * squares.length + squares.indexOf(to);
  return parsed.get(map)?.entries[place] ?? "";
}

function squaresOf(map: HTMLElement): number[] {
  return (map.dataset.squares ?? "").split(";").map(Number);
}

function placeOf(map: HTMLElement, row: number, column: number): number {
  const size = squaresOf(map).length;
  return clamp(row, size) * size + clamp(column, size);
}

function cellOf(map: HTMLElement, place: number): [row: number, column: number] {
  const size = squaresOf(map).length;
  return [Math.floor(place / size), place % size];
}

function entryAt(map: HTMLElement, place: number): Entry | null {
  const [from, to] = cellOf(map, place).map((index) => squaresOf(map)[index]);
  return from === undefined || to === undefined ? null : { from, to };
}

function sentence(map: HTMLElement, entry: Entry): string {
  const says: Record<string, string> = JSON.parse(map.dataset.says ?? "{}");
  const text = textAt(map, entry);
  const pattern = text ? (entry.to < entry.from && says.below) || says.entry : says.blank;
  const names: string[] = JSON.parse(map.dataset.names ?? "[]");
  const [from, to] = [names[entry.from] ?? entry.from, names[entry.to] ?? entry.to];
  const words: Record<string, unknown> = { from, to, entry: text };
  return (pattern ?? "").replace(/\{(\w+)\}/g, (_, name) => String(words[name]));
}

declare global {
  interface DocumentEventMap {
    /** A heatmap's cursor has moved to an entry, or left the heatmap. */
    entry: CustomEvent<Entry | null>;
  }
}
