import { clamp, type Surface } from "./cursor";
import { find, findAll } from "./dom";
import { fill } from "./morph";

/** A chart's places are the rows of its table. */
export const charts: Surface = {
  selector: ".plot[data-stops]",
  slides: true,
  value: (plot, row) => String(stopsOf(plot)[row]?.value),
  step: (plot, from, [across, down]) => clamp((from ?? -1) + across - down, stopsOf(plot).length),

  under(plot, { clientX, clientY }) {
    const { left, top, width, height } = plot.getBoundingClientRect();
    // Along a curve only x matters; in a cloud of points, both do.
    const upright = plot.closest(".cloud") ? 1 : 0;
    const gaps = stopsOf(plot).map(({ x, y }) =>
      Math.hypot(
        left + (x * width) / 100 - clientX,
        upright * (top + (y * height) / 100 - clientY),
      ),
    );
    return gaps.indexOf(Math.min(...gaps));
  },

  show(plot, row) {
    const stop = stopsOf(plot)[row ?? -1];
    const [cursor, readout] = [find(".cursor", plot), find(".readout", plot)];
    cursor.hidden = readout.hidden = !stop;
    if (row === null || !stop) return "";
    const lines = linesOf(find("table", plot.parentElement ?? plot), row);
    readout.replaceChildren(...lines);
    readout.classList.toggle("left", stop.x > 50);
    cursor.style.cssText = `--x: ${stop.x}%; --y: ${stop.y}%`;
    return lines.map((line) => line.textContent).join(", ");
  },
};

function stopsOf(plot: HTMLElement): { value: number; x: number; y: number }[] {
  return (plot.dataset.stops?.match(/\S+/g) ?? []).map((stop) => {
    const [value = 0, x = 0, y = 0] = stop.split(",").map(Number);
    return { value, x, y };
  });
}

/** A line for each cell of a row, under its column's heading. */
function linesOf(table: HTMLTableElement, row: number): HTMLElement[] {
  fill(table);
  const cells = table.tBodies[0]?.rows[row]?.cells;
  return findAll("thead th", table).map((heading, column) => {
    const line = document.createElement("div");
    const value = document.createElement("b");
    value.textContent = cells?.[column]?.textContent ?? "";
    line.append(`${heading.textContent} `, value);
    return line;
  });
}
