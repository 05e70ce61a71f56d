import { assetUrl } from "../runtime/manifest";
import { linkFormat, searchFor } from "./address";
import { on } from "./dom";
import { offerCopy } from "./downloads";
import { framed } from "./frame";
import type { Page } from "./page";
import { inWords, promptToRun } from "./run-prompt";
import type { Query } from "./view";

const { names, implied, site } = linkFormat;

const APOLOGY = "This link cannot be opened, so the default is shown. ";

function settingsIn(search: string): Query {
  return Object.fromEntries(
    [...new URLSearchParams(search)].filter(([key]) => names.includes(key)),
  );
}

/** A link that names a board is a whole game. Any other changes the game that the page was built for. */
function whole(settings: Query): Query {
  return "board" in settings ? { ...implied, ...settings } : settings;
}

function builtGame(page: Page): Query {
  return whole({ board: "classic", ...page.builtFor });
}

/** Whether a whole game is the one that the page was built for. */
export function isBuiltGame(page: Page, query: Query): boolean {
  const [one, other] = [whole({ board: "classic", ...query }), builtGame(page)];
  return names.every((name) => one[name] === other[name]);
}

/** Where other people find a file of this site. */
export function publicAddress(path: string): URL {
  return new URL(path, site || assetUrl("../"));
}

/** Take up the settings in the address bar. In a frame, wait until the reader asks. */
export function openLink(page: Page): void {
  const settings = settingsIn(location.search);
  if (Object.keys(settings).length === 0) return;
  const game = "board" in settings ? settings : { ...builtGame(page), ...settings };
  if (!framed) page.change(whole(settings), undefined, APOLOGY);
  else if (!isBuiltGame(page, game)) {
    page.hold(whole(settings), APOLOGY);
    promptToRun(page, inWords(settings, builtGame(page)));
    on("click", "[data-return]", () => page.change(whole(game)));
  }
}

export function watchLinks(page: Page): void {
  on<"click", HTMLAnchorElement>("click", "a[data-load]", (link, event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    page.change(settingsIn(link.search));
  });
  on("click", "[data-reset]", () => page.change(builtGame(page)));
  on("click", "[data-copy-link]", () => {
    const link = new URL(location.href);
    link.search = searchFor(page.wanted);
    offerCopy("Link to this game", link.href);
  });
}
