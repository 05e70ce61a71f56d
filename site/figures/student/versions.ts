/** A student's own numbers. The build has printed every version, so reading one needs no Python. */

import { download } from "../../runtime/download";
import { manifest } from "../../runtime/manifest";
import { findAll } from "../../shell/dom";
import type { Query } from "../../shell/link";

interface Version {
  /** What the hand-in records of it. */
  numbers: string;
  passages: string[];
}

/** Fill in each problem, and give what a hand-in must record, by the problem's name. */
export async function showVersions(code: string, salt: string): Promise<Query> {
  const shown = Object.entries(manifest().versions).map(async ([problem, files]) => {
    const file = files[versionFor(code, salt, problem, files.length)];
    if (!file) throw new Error(`“${problem}” has no versions.`);
    const version: Version = JSON.parse(await (await download(file).content).text());
    for (const blank of findAll(`[data-version="${problem}"]`)) {
      blank.innerHTML = version.passages[Number(blank.dataset.passage)] ?? "";
    }
    document.getElementById(problem)?.removeAttribute("data-awaited");
    return [problem, version.numbers];
  });
  return Object.fromEntries(await Promise.all(shown));
}

/** As `ladders.questions.versions.version_for`. A host without HTTPS has no SHA-256 to offer. */
function versionFor(code: string, salt: string, problem: string, versions: number): number {
  const letters = code
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  let mixed = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(`${salt.trim()}\n${problem}\n${letters}`)) {
    mixed = Math.imul(mixed ^ byte, 0x01000193);
  }
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) % versions;
}
