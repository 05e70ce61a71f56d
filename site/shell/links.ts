import { assetUrl } from "../runtime/manifest";
import { on } from "./dom";
import { offerCopy } from "./downloads";
import { framed } from "./frame";
import {
  differences,
  gameIn,
  inWords,
  linkFormat,
  readLink,
  searchFor,
  settingsIn,
  viewIn,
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
  const fields = page.figures.flatMap(({ name }) => Object.entries(viewIn(link, name)));
  const news = [...differences(gameIn(link)), ...fields.map((field) => inWords(...field))];
  if (news.length === 0 && (framed || Object.keys(settingsIn(link)).length === 0)) return;
  if (framed) promptToRun(page, news);
  page.load(link, "first");
}

export function watchLinks(page: Page): void {
  on<"click", HTMLAnchorElement>("click", "a[data-load]", (anchor, event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const link = readLink(anchor.search);
    page.change(settingsIn(link));
    for (const view of page.figures) {
      const fields = viewIn(link, view.name);
      if (Object.keys(fields).length === 0) continue;
      view.setFields({ ...view.fields, ...fields });
      view.element.scrollIntoView({ block: "nearest" });
    }
  });
  on("click", "[data-reset]", () => {
    const toLink = linkFormat.resetsToLink || framed || document.body.matches(".embed");
    page.open(toLink ? page.address.firstLink : {});
  });
  on("click", "[data-copy-link]", () => {
    const link = new URL(location.href);
    link.search = searchFor(page.link);
    offerCopy("Link to this game", link.href);
  });
}
