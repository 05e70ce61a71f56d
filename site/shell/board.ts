import { moveCursor, type Point, type Surface } from "./cursor";
import { find, findAll } from "./dom";

/** A board's places are its squares. Figures listen for the `square` event. */
export const boards: Surface = {
  selector: ".squares[data-readout]",
  leavesEscape: true,
  under: squareUnder,
  value: (_, square) => square,

  step(board, from, [across, down]) {
    const corner = cornersOf(board)[from ?? -1];
    if (from === null || !corner) return 1;
    const cell = cellOf(board);
    return squareAt(board, { x: corner.x + across * cell, y: corner.y + down * cell }) ?? from;
  },

  show(board, square) {
    const corner = cornersOf(board)[square ?? -1];
    const cursor = find<SVGRectElement>(".cursor", board);
    cursor.setAttribute("visibility", corner ? "visible" : "hidden");
    cursor.setAttribute("x", String(corner?.x ?? 0));
    cursor.setAttribute("y", String(corner?.y ?? 0));
    board.dispatchEvent(
      new CustomEvent("square", { detail: corner ? square : null, bubbles: true }),
    );
    const sentences: string[] = JSON.parse(board.dataset.readout ?? "[]");
    return corner ? sentences[square ?? -1] || `Square ${square}` : "";
  },
};

export function pointAt(board: HTMLElement, square: number | null): void {
  moveCursor(boards, board, square);
}

export function squareUnder(board: HTMLElement, { clientX, clientY }: Point): number | null {
  const toBoard = find<SVGSVGElement>("svg", board).getScreenCTM()?.inverse();
  return squareAt(board, new DOMPoint(clientX, clientY).matrixTransform(toBoard));
}

/** Each square's top left, which is where Python anchored its number. */
function cornersOf(board: HTMLElement): { x: number; y: number }[] {
  return findAll<SVGTextElement>(".numbers text", board).map((number) => ({
    x: Number(number.getAttribute("x")),
    y: Number(number.getAttribute("y")),
  }));
}

function cellOf(board: HTMLElement): number {
  return Number(find(".cursor", board).getAttribute("width"));
}

function squareAt(board: HTMLElement, point: { x: number; y: number }): number | null {
  const cell = cellOf(board);
  const inside = (offset: number) => offset >= 0 && offset < cell;
  const square = cornersOf(board).findIndex(
    ({ x, y }) => inside(point.x - x) && inside(point.y - y),
  );
  return square < 0 ? null : square;
}
