import { find, findAll, on } from "./dom";
import { announce } from "./messages";
import { fill } from "./morph";
import type { Page } from "./page";

const PLOT = ".plot[data-stops]";
const STRIDES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** The row of its table that each chart is reading out. */
const rows = new Map<HTMLElement, number>();

/** Read a chart's table out at the pointer, a finger, or the arrow keys. */
export function watchCharts(page: Page): void {
  const choose = (plot: HTMLElement) => {
    const stop = stopsOf(plot)[rows.get(plot) ?? -1];
    if (stop) page.use(plot, String(stop.value));
  };
  on("pointermove", PLOT, (plot, event) => {
    const before = rows.get(plot);
    read(plot, nearest(plot, event));
    if (event.buttons === 1 && rows.get(plot) !== before) choose(plot);
  });
  on("click", PLOT, (plot, event) => {
    read(plot, nearest(plot, event));
    choose(plot);
  });
  on("pointerleave", PLOT, (plot, event) => {
    if (event.target === plot && event.pointerType === "mouse") read(plot, null);
  });
  on("focusout", PLOT, (plot) => read(plot, null));
  on("keydown", PLOT, (plot, event) => {
    const stride = STRIDES[event.key];
    if (stride) announce(read(plot, (rows.get(plot) ?? -1) + stride));
    else if (event.key === "Enter") choose(plot);
    else if (event.key === "Escape") read(plot, null);
    else return;
    event.preventDefault();
  });
  document.addEventListener("drawn", () => {
    for (const [plot, row] of rows) read(plot, plot.isConnected ? row : null);
  });
}

function stopsOf(plot: HTMLElement): { value: number; x: number; y: number }[] {
  return (plot.dataset.stops?.match(/\S+/g) ?? []).map((stop) => {
    const [value = 0, x = 0, y = 0] = stop.split(",").map(Number);
    return { value, x, y };
  });
}

function nearest(plot: HTMLElement, { clientX, clientY }: MouseEvent): number {
  const { left, top, width, height } = plot.getBoundingClientRect();
  // Along a curve only x matters; in a cloud of points, both do.
  const upright = plot.closest(".cloud") ? 1 : 0;
  const gaps = stopsOf(plot).map(({ x, y }) =>
    Math.hypot(left + (x * width) / 100 - clientX, upright * (top + (y * height) / 100 - clientY)),
  );
  return gaps.indexOf(Math.min(...gaps));
}

function read(plot: HTMLElement, wanted: number | null): string {
  const stops = stopsOf(plot);
  const row = Math.min(Math.max(wanted ?? 0, 0), stops.length - 1);
  const stop = wanted === null ? undefined : stops[row];
  const [cursor, readout] = [find(".cursor", plot), find(".readout", plot)];
  cursor.hidden = readout.hidden = !stop;
  if (!stop) {
    rows.delete(plot);
    return "";
  }
  rows.set(plot, row);
  const table = find<HTMLTableElement>("table", plot.parentElement ?? plot);
  fill(table);
  const cells = table.tBodies[0]?.rows[row]?.cells;
  const lines = findAll("thead th", table).map((heading, column) => {
    const line = document.createElement("div");
    const value = document.createElement("b");
    value.textContent = cells?.[column]?.textContent ?? "";
    line.append(`${heading.textContent} `, value);
    return line;
  });
  readout.replaceChildren(...lines);
  readout.classList.toggle("left", stop.x > 50);
  cursor.style.setProperty("--x", `${stop.x}%`);
  cursor.style.setProperty("--y", `${stop.y}%`);
  return lines.map((line) => line.textContent).join(", ");
}
