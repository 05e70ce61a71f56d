import { watchBoards } from "./board";
import { watchCharts } from "./chart";
import { watchControls } from "./controls";
import { watchEmbeds } from "./embeds";
import { watchLeaving } from "./leaving";
import { openLink, watchLinks } from "./links";
import { Page } from "./page";
import { showStatus } from "./status";

/** Bring the page to life, with the scripts of the figures that its edition has. */
export function start(...figures: ((page: Page) => void)[]): void {
  const page = new Page();
  const shell = [showStatus, watchControls, watchLinks, watchLeaving, watchCharts, watchBoards];
  for (const watch of [...shell, ...figures]) watch(page);
  openLink(page);
  watchEmbeds(page);
}
