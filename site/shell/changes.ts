import { changed, type Query } from "./link";

export interface Change {
  values: Query;
  /** The control that asked for it. */
  control?: HTMLElement;
  /** Set if the values are a link's whole game, and says how the link was reached. */
  link?: "first" | "new" | "revisited";
}

/** Python's answer to a change: the settings after it, and why it was refused, if it was. */
export interface Verdict {
  query: Query;
  error: string;
  /** Whether more typing could mend it. */
  unfinished?: boolean;
}

/** The changes that await a verdict, less those that later ones have made needless. */
export class Changes {
  private queue: Change[] = [];
  private judging?: Change;

  get length(): number {
    return this.queue.length;
  }

  get first(): Change | undefined {
    return this.queue[0];
  }

  /** Whether a control is still waiting to hear about a single setting. */
  get areAdjusting(): boolean {
    return this.queue.some(isAdjustment);
  }

  add(change: Change): void {
    const stays = (earlier: Change) =>
      earlier === this.judging || earlier.link === "first" || !replaces(change, earlier);
    this.queue = [...this.queue.filter(stays), change];
  }

  /** The settings after them all, if none is refused. */
  appliedTo(query: Query): Query {
    return this.queue.reduce((sum, { values, link }) => changed(link ? {} : sum, values), query);
  }

  /** Wait for the verdict on the first change. A refusal that is already history is not told. */
  async settle(verdict: Promise<Verdict>): Promise<Verdict & { isMoot: boolean }> {
    this.judging = this.first;
    const answer = await verdict.finally(() => {
      this.judging = undefined;
    });
    const change = this.queue.shift();
    return { ...answer, isMoot: this.queue.some((later) => change && replaces(later, change)) };
  }
}

/** Whether a change moves one setting, as a slider does, and leaves the board's name alone. */
export function isAdjustment({ values, control, link }: Change): boolean {
  return control !== undefined && !link && !("board" in values);
}

function replaces(later: Change, earlier: Change): boolean {
  const names = ({ values }: Change) => Object.keys(values).join();
  return later.link !== undefined || (!earlier.link && names(later) === names(earlier));
}
