import { assetUrl } from "../runtime/manifest";
import { on } from "./dom";
import { offerCopy } from "./downloads";
import { framed, isEmbed } from "./frame";
import {
  differences,
  gameIn,
  home,
  inWords,
  linkFormat,
  type Query,
  readLink,
  searchFor,
  settingsIn,
} from "./link";
import type { Page } from "./page";
import { promptToRun } from "./run-prompt";

/** Where other people find a file of this site. */
export function publicAddress(path: string): URL {
  return new URL(path, linkFormat.site || assetUrl("../"));
}

/** Take up the link in the address bar. In a frame, wait until the reader asks. */
export function openFirstLink(page: Page): void {
  const link = readLink(location.search);
  const news = newsIn(page, link);
  const settings = framed ? differences(gameIn(link)) : Object.keys(settingsIn(link));
  if (news.length + settings.length === 0) return;
  // With no news, the game is not drawn here, but the figure may yet be asked to play it.
  if (framed && news.length === 0) page.hold();
  else if (framed) promptToRun(page, news);
  page.load(link, "first");
}

/** Phrases for whatever a link would have drawn differently. */
function newsIn({ figures }: Page, link: Query): string[] {
  const [alone] = isEmbed ? figures : [];
  const game = differences(alone?.followed(gameIn(link), alone.fieldsIn(link)) ?? gameIn(link));
  const views = figures
    .flatMap((view) => Object.entries(view.fieldsIn(link)))
    .flatMap(([field, text]) => {
      if (field !== "board" || text !== "page") return inWords(field, text);
      return game.length > 0 ? [] : "this link’s game";
    });
  return [...new Set([...game, ...views])];
}

export function watchLinks(page: Page): void {
  on<"click", HTMLAnchorElement>("click", "a[data-load]", (anchor, event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    page.follow(readLink(anchor.search));
  });
  on("click", "[data-reset]", () => {
    page.open(framed || isEmbed ? page.address.firstLink : {});
  });
  on("click", "[data-copy-link]", () => {
    const link = new URL(location.href);
    link.search = searchFor({ ...page.link, ...home.carried });
    link.hash = document.querySelector(".solo")?.closest(".chapter")?.id ?? link.hash;
    offerCopy("Link to this game", link.href);
  });
}
