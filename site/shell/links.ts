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
  const fields = page.figures.flatMap((view) => Object.entries(view.fieldsIn(link)));
  const [alone] = isEmbed ? page.figures : [];
  const isAdopted = alone?.fieldsIn(link).board === "page";
  const game = alone && !isAdopted ? alone.heard(gameIn(link)) : gameIn(link);
  const news = [...differences(game), ...fields.map((field) => inWords(...field))];
  const isRunAtOnce = !framed && !alone?.ownGame && Object.keys(settingsIn(link)).length > 0;
  if (news.length === 0 && !isRunAtOnce && differences(gameIn(link)).length === 0) return;
  if (news.length === 0 && !isRunAtOnce) page.hold();
  else if (framed) promptToRun(page, news);
  page.load(link, "first");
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
