import { clamp, type Surface, watchCursor } from "../../shell/cursor";
import { find, findAll } from "../../shell/dom";
import type { Page } from "../../shell/page";

/** The map of small boards. Its places are its cells, row by row from the top. */
const maps: Surface = {
  selector: ".board-map > .map",
  value: (_, place) => place,

  under(map, { clientX, clientY }) {
    const { left, top, width } = map.getBoundingClientRect();
    const side = width / starts(map, "chutes").length;
    return placeOf(map, Math.floor((clientX - left) / side), Math.floor((clientY - top) / side));
  },

  step(map, from, [across, down]) {
    const [column, row] = cellOf(map, from ?? 0);
    return from === null ? 0 : placeOf(map, column + across, row + down);
  },

  show(map, place) {
    const [column, row] = cellOf(map, place ?? 0);
    const cursor = find<SVGElement>(".cursor", map);
    cursor.setAttribute("visibility", place === null ? "hidden" : "visible");
    cursor.setAttribute("transform", `translate(${column} ${row})`);
    const pointed = [
      `.ladder[data-jump="${starts(map, "ladders")[row]}"]`,
      `.chute[data-jump="${starts(map, "chutes")[column]}"]`,
    ];
    showJumps(map, place === null ? null : pointed.join());
    return place === null ? "" : JSON.parse(map.dataset.readout ?? "[]")[place];
  },
};

export function watchMaps(page: Page): void {
  watchCursor(page, maps);
}

/** The board beside a map holds every jump in every place, so pointing needs no Python. */
function showJumps(map: HTMLElement, selector: string | null): void {
  const board = map.closest("figure")?.querySelector(".one-board");
  if (!board) return;
  board.classList.toggle("pointed", selector !== null);
  for (const jump of findAll(".spares .jump", board)) {
    jump.classList.toggle("pointed", selector !== null && jump.matches(selector));
  }
}

function starts(map: HTMLElement, of: "ladders" | "chutes"): string[] {
  return (map.dataset[of] ?? "").split(" ");
}

function placeOf(map: HTMLElement, column: number, row: number): number {
  const width = starts(map, "chutes").length;
  return clamp(row, starts(map, "ladders").length) * width + clamp(column, width);
}

function cellOf(map: HTMLElement, place: number): [column: number, row: number] {
  const width = starts(map, "chutes").length;
  return [place % width, Math.floor(place / width)];
}
