/** The other frames of this site in the same tab. They share downloads, and take turns to start. */

declare global {
  var laddersIsStarting: boolean | undefined;
}

type Frame = typeof window;

export function neighbours(frame = top as Frame): Frame[] {
  const inner = Array.from({ length: frame.length }, (_, index) => frame[index] as Frame);
  // Another origin's window shows no prototype, and would refuse any other question.
  const isOurs = frame !== window && Object.getPrototypeOf(frame) !== null;
  return [...(isOurs ? [frame] : []), ...inner.flatMap((each) => neighbours(each))];
}

export function isNeighbourStarting(): boolean {
  return neighbours().some((frame) => frame.laddersIsStarting);
}
