import type { View } from "./view";

/** How long the reader must be still before views that are off screen catch up. */
const QUIET_MS = 1000;

/** Which view to draw next, by what the reader is using and can see. */
export class Agenda {
  touched?: View;
  private quietAt = 0;
  private timer = 0;
  private paint?: Promise<void>;

  /** `wake` is called whenever a view may have fallen due. */
  constructor(
    private readonly views: View[],
    private readonly wake: () => void,
  ) {
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const view = views.find(({ element }) => element === target);
        if (view) view.onScreen = isIntersecting;
      }
      wake();
    });
    for (const view of views) observer.observe(view.element);
  }

  touch(view?: View): void {
    this.touched = view;
    this.quietAt = performance.now() + QUIET_MS;
  }

  /** Catching up would take the processor from a figure that the reader is waiting to see. */
  async giveWayTo(paint: Promise<void>): Promise<void> {
    this.paint = paint;
    await paint;
    if (this.paint !== paint) return;
    this.paint = undefined;
    this.wake();
  }

  stopWaiting(): void {
    this.quietAt = 0;
    this.wake();
  }

  isInSight(view: View): boolean {
    return view.onScreen || view === this.touched;
  }

  /** The figure that the reader is using, or else the first on screen. */
  get foremostFigure(): View | undefined {
    if (this.touched?.isFigure) return this.touched;
    return this.views.find((view) => view.isFigure && view.onScreen);
  }

  /** The most urgent view, of those that can be drawn; none if all can wait. */
  next(views: View[], lags: (view: View) => boolean): View | undefined {
    const stale = views.filter(lags);
    const now = performance.now();
    const isQuiet = now >= this.quietAt;
    const running = views.filter((view) => view.running && view.onScreen);
    const view =
      stale.find((view) => view === this.touched && view.isFigure) ??
      views.find((view) => view.events.length > 0) ??
      stale.find((view) => view.onScreen && view.isFigure) ??
      stale.find((view) => view === this.touched) ??
      stale.find((view) => view.onScreen) ??
      (isQuiet ? stale[0] : undefined) ??
      running.filter((view) => view.due <= now).sort((a, b) => a.due - b.due)[0];
    const wakes = [...running.map((view) => view.due), ...(stale.length > 0 ? [this.quietAt] : [])];
    clearTimeout(this.timer);
    if (!view && wakes.length > 0) {
      this.timer = window.setTimeout(this.wake, Math.min(...wakes) - now);
    }
    const canWait = !isQuiet && view?.events.length === 0 && view !== this.touched;
    return this.paint && canWait ? undefined : view;
  }
}
