/** What a link says. The names, presets and phrases come from Python's table of settings. */

import { find } from "./dom";

/** Settings, or a figure's view, in the names and values of a link. */
export type Query = Record<string, string>;

interface LinkFormat {
  /** Every setting that a link may hold, in the order that a sentence names them. */
  names: string[];
  /** For each: how a sentence names a value, in place of {}, or in words of its own. */
  words: Record<string, { phrase: string; phrases: Query }>;
  /** The settings that naming a board replaces. */
  ofBoard: string[];
  /** What each preset implies for every setting but its jumps. */
  presets: Record<string, Query>;
  /** The parameters of the chapters' models, as CHAPTER.NAME. */
  defaults: Query;
  /** Empty in an edition with no board. */
  defaultBoard: string;
  /** The edition's, if each student's code is to give a board. */
  salt: string;
  /** The site's public address, if the build was told it. */
  site: string;
}

export const linkFormat: LinkFormat = JSON.parse(find("#link-format").textContent ?? "");
export const builtFor: Query = Object.fromEntries(JSON.parse(find("#settings").textContent ?? ""));

/** What an address that names no game stands for. */
export interface Home {
  game: Query;
  /** The address's query string while the page plays that game. */
  search: string;
  /** What every other address must hold, so that it leads back there. */
  carried: Query;
}

/** A student edition makes it the student's. */
export const home: Home = { game: builtFor, search: "", carried: {} };

const { names, words, ofBoard, presets, defaults, defaultBoard } = linkFormat;

export function only(query: Query, isKept: (name: string) => boolean): Query {
  return Object.fromEntries(Object.entries(query).filter(([name]) => isKept(name)));
}

export function sameQuery(one: Query, other: Query): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function readLink(search: string): Query {
  return Object.fromEntries(new URLSearchParams(search));
}

/** Settings that name their board, so that they open the same game in any edition. */
function withBoard(query: Query): Query {
  return defaultBoard ? { board: defaultBoard, ...query } : query;
}

export function searchFor(link: Query): string {
  return `?${new URLSearchParams(withBoard(link))}`.replaceAll("%2C", ",");
}

export function settingsIn(link: Query): Query {
  return only(link, (name) => names.includes(name));
}

/** Settings, less the parameters of every chapter but one. */
export function inChapter(query: Query, chapter = ""): Query {
  return only(query, (name) => !(name in defaults) || name.startsWith(`${chapter}.`));
}

/** A link that names a board is a whole game. Any other changes the edition's. */
export function gameIn(link: Query): Query {
  return { ...("board" in link ? {} : home.game), ...settingsIn(link) };
}

/** The fields that a link gives one figure, as FIGURE.FIELD. */
export function viewIn(link: Query, figure: string): Query {
  const own = Object.entries(
    only(link, (name) => name.startsWith(`${figure}.`) && !(name in defaults)),
  );
  return Object.fromEntries(own.map(([name, text]) => [name.slice(figure.length + 1), text]));
}

/** What Python will make of a change, if it accepts it. */
export function changed(query: Query, values: Query): Query {
  return { ...only(query, (name) => !("board" in values && ofBoard.includes(name))), ...values };
}

/** Settings, with all that their preset implies. */
export function spelledOut(query: Query): Query {
  return { ...defaults, ...presets[query.board ?? defaultBoard], ...withBoard(query) };
}

/** Whether two settings have the same jumps and rules. Players are neither. */
export function isSameGame(one: Query, other: Query): boolean {
  return ofBoard.every((name) => spelledOut(one)[name] === spelledOut(other)[name]);
}

export function changesGame(link: Query): boolean {
  return !isSameGame(gameIn(link), builtFor);
}

/** Phrases for whatever sets a game apart from the one that the page was built for. */
export function differences(query: Query): string[] {
  const [game, built] = [spelledOut(query), spelledOut(builtFor)];
  const isOtherBoard = game.board !== built.board || game.jumps !== built.jumps;
  // A preset's name stands for the rules that it brings.
  const namesPreset = isOtherBoard && !("jumps" in game);
  const brought = only(presets[String(game.board)] ?? {}, (name) => ofBoard.includes(name));
  const known: Query = { ...built, ...(namesPreset && brought) };
  const isNews = (name: string) => (name === "board" ? namesPreset : game[name] !== known[name]);
  const news = names.filter((name) => name in game && isNews(name));
  return [...new Set(news.map((name) => inWords(name, String(game[name]))))];
}

/** A setting or a view's field, as a sentence names it. */
export function inWords(name: string, text: string): string {
  const field = name.replaceAll("_", " ");
  // A view's field may hold a whole table.
  const { phrase, phrases } = words[name] ?? {
    phrase: /[,;]/.test(text) ? `its own ${field}` : `${field} {}`,
    phrases: {},
  };
  const short = text.length > 20 ? `${text.slice(0, 19)}…` : text;
  return Object.hasOwn(phrases, text) ? String(phrases[text]) : phrase.split("{}").join(short);
}
