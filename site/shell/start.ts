import { boards } from "./board";
import { charts } from "./chart";
import { watchContents } from "./contents";
import { watchControls } from "./controls";
import { watchCursor } from "./cursor";
import { watchEmbeds } from "./embeds";
import { openFirstLink } from "./first-link";
import { watchGuesses } from "./guesses";
import { heatmaps } from "./heatmap";
import { watchLeaving } from "./leaving";
import { watchLecture } from "./lecture";
import { watchLinks } from "./links";
import { Page } from "./page";
import { watchPresses } from "./press";
import { watchSight } from "./sight";
import { watchSliders } from "./slider";
import { watchStarting } from "./starting";
import { showStatus } from "./status";

/** Bring the page to life, with the scripts of the figures that its edition has. */
export function start(...figures: ((page: Page) => void)[]): void {
  const page = new Page();
  for (const surface of [boards, charts, heatmaps]) watchCursor(page, surface);
  const shell = [showStatus, watchControls, watchLinks, watchLeaving, watchSight, watchStarting];
  for (const watch of [...shell, ...figures]) watch(page);
  openFirstLink(page);
  watchEmbeds(page);
  watchPresses();
  watchSliders();
  watchContents();
  watchGuesses();
  watchLecture();
}
