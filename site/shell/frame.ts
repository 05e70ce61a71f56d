/** Living in a frame, in a page that is not ours. */
import { findAll } from "./dom";

export const framed = window.parent !== window;
export const isEmbed = document.body.matches(".embed");

const STRIPS = 24;

/** Tell the parent how tall the page is, in the words that Canvas and embed/resize.js know. */
export function reportHeight(): void {
  let reported = 0;
  const report = () => {
    // The document is never shorter than its frame, so only the body can tell it to shrink.
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height === 0 || height === reported) return;
    reported = height;
    window.parent.postMessage({ subject: "lti.frameResize", height }, "*");
  };
  new ResizeObserver(report).observe(document.body);
  // A frame that is off screen gets no such notices, and should be ready before it is reached.
  report();
  document.fonts.ready.then(report);
  window.addEventListener("message", ({ source, data }) => {
    if (source !== window.parent || data?.subject !== "ladders.measure") return;
    reported = 0;
    report();
  });
}

/**
 * Do not shrink until the reader does something, so that the host holds still as a figure is drawn.
 * A snippet's height was measured on that figure, so it is kept too, unless it is far out.
 */
export function keepHeight(): void {
  const { style, offsetHeight: built } = document.body;
  style.minHeight = `${innerHeight < 1.5 * built ? Math.max(innerHeight, built) : built}px`;
  const [width, release] = [innerWidth, () => style.removeProperty("min-height")];
  addEventListener("click", release);
  addEventListener("resize", () => innerWidth !== width && release());
}

/**
 * Keep --unseen-above and --unseen-below at how much of the frame is off the screen.
 *
 * A frame cannot see its parent scroll, but it can see which of a stack of strips are in view.
 */
export function trackVisiblePart(): void {
  const gauge = document.createElement("div");
  gauge.className = "gauge";
  gauge.append(...Array.from({ length: STRIPS }, () => document.createElement("div")));
  document.body.append(gauge);

  const seen = new Map<Element, DOMRectReadOnly>();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting, intersectionRect } of entries) {
        if (isIntersecting) seen.set(target, intersectionRect);
        else seen.delete(target);
      }
      if (seen.size === 0) return;
      const top = Math.min(...[...seen.values()].map((part) => part.top));
      const bottom = Math.max(...[...seen.values()].map((part) => part.bottom));
      show(top, gauge.clientHeight - bottom);
    },
    { threshold: [0, 0.25, 0.5, 0.75, 1] },
  );
  // A new height moves every strip, perhaps without taking one across a threshold.
  new ResizeObserver(() => {
    observer.disconnect();
    for (const strip of gauge.children) observer.observe(strip);
  }).observe(gauge);
}

function show(above: number, below: number): void {
  // Set on these alone, since a change at the root would restyle every mark of every figure.
  for (const { style } of findAll(".messages, dialog")) {
    style.setProperty("--unseen-above", `${Math.round(above)}px`);
    style.setProperty("--unseen-below", `${Math.round(below)}px`);
  }
}
