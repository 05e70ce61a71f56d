/** The reader's chute. With no Python to draw it, this bends Python's by drawing/shapes.py's rule. */

import { find, findAll } from "../../shell/dom";

export function drawChute(board: HTMLElement, start: number, end: number): void {
  const cell = Number(find(".cursor", board).getAttribute("width"));
  const [mouth, tip] = [start, end].map((square, index) => {
    const number = findAll(".numbers text", board)[square];
    const [x = 0, y = 0] = ["x", "y"].map((axis) => Number(number?.getAttribute(axis)));
    findAll(".ends rect", board)[index]?.setAttribute("transform", `translate(${x} ${y})`);
    return new DOMPoint(x + 0.58 * cell, y + 0.64 * cell);
  });
  if (!mouth || !tip || start === end) return;

  const length = Math.hypot(tip.x - mouth.x, tip.y - mouth.y);
  const swing = Math.min(0.3 * length, 1.15 * cell) * (tip.x < mouth.x ? -1 : 1);
  const along = facing(mouth, tip);
  const [first, second] = [along(0.35 * length, -swing), along(0.62 * length, swing)];
  const back = facing(tip, second);
  const path = `M${written(mouth)}C${written(first, second, back(9.5, 0))}`;

  const chute = find(".yours", board);
  for (const part of findAll(".walls, .slide", chute)) part.setAttribute("d", path);
  find(".head", chute).setAttribute("d", `M${written(tip, back(9.5, 5.89), back(9.5, -5.89))}z`);
  find(".mouth", chute).setAttribute("cx", String(mouth.x));
  find(".mouth", chute).setAttribute("cy", String(mouth.y));
  chute.style.cssText = `--route: path("${path}"); --x: ${tip.x}px; --y: ${tip.y}px`;
}

/** Places measured from one point: so far towards another, and so far to the side. */
function facing(from: DOMPoint, to: DOMPoint): (ahead: number, aside: number) => DOMPoint {
  const frame = new DOMMatrix().translate(from.x, from.y);
  frame.rotateFromVectorSelf(to.x - from.x, to.y - from.y);
  return (ahead, aside) => frame.transformPoint({ x: ahead, y: aside });
}

function written(...points: DOMPoint[]): string {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}
