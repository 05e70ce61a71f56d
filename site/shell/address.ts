import { find } from "./dom";
import { type Query, sameQuery } from "./view";

interface LinkFormat {
  /** Every setting that a link may hold. */
  names: string[];
  /** What a link that names a board means by leaving these out. */
  implied: Query;
  /** The site's public address, if the build was told it. */
  site: string;
}

export const linkFormat: LinkFormat = JSON.parse(find("#link-format").textContent ?? "");

const RETRY_MS = 1000;

let unwritten: string | undefined;
let timer = 0;

/** A query string that names its board, so that it opens the same game in any edition. */
export function searchFor(query: Query): string {
  return `?${new URLSearchParams({ board: "classic", ...query })}`.replaceAll("%2C", ",");
}

/** Note the game that the address should name. Nothing shows until it is written. */
export function prepareAddress(query: Query, builtFor: Query): void {
  unwritten = sameQuery(query, builtFor) ? "" : searchFor(query);
}

/** A new address costs the browser as much as a redraw does, so it lets the redraw go first. */
export function writeAddressAfterPaint(): void {
  if (unwritten !== undefined) requestAnimationFrame(() => setTimeout(writeAddress));
}

export function writeAddress(): void {
  clearTimeout(timer);
  if (unwritten === undefined || window.origin === "null") return;
  try {
    const address = location.pathname + unwritten + location.hash;
    if (location.search !== unwritten) history.replaceState(history.state, "", address);
  } catch {
    // Browsers ration these calls.
  }
  if (location.search === unwritten) unwritten = undefined;
  else timer = window.setTimeout(writeAddress, RETRY_MS);
}
