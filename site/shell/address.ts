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

/** A new address costs the browser as much as a redraw does, so it waits for a pause. */
const PAUSE_MS = 200;
const RETRY_MS = 1000;

let timer = 0;

/** A query string that names its board, so that it opens the same game in any edition. */
export function searchFor(query: Query): string {
  return `?${new URLSearchParams({ board: "classic", ...query })}`.replaceAll("%2C", ",");
}

export function showInAddressBar(query: Query, builtFor: Query, when: "now" | "soon"): void {
  const search = sameQuery(query, builtFor) ? "" : searchFor(query);
  clearTimeout(timer);
  if (when === "now") write(search);
  else timer = window.setTimeout(write, PAUSE_MS, search);
}

function write(search: string): void {
  if (location.search === search || window.origin === "null") return;
  try {
    history.replaceState(history.state, "", location.pathname + search + location.hash);
  } catch {
    // Browsers ration these calls.
  }
  if (location.search !== search) timer = window.setTimeout(write, RETRY_MS, search);
}
